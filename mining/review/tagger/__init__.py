"""The trained opinion tagger: targets, opinion words and orientation in one pass.

`docs/model-card.md` describes the model, and `training/` rebuilds it.
"""

from oprank.mining.review.tagger.decoding import Tagged
from oprank.mining.review.tagger.prepare import TAGGER_VERSION, prepare_tagger
from oprank.mining.review.tagger.tagger import Tagger

__all__ = ["TAGGER_VERSION", "Tagged", "Tagger", "prepare_tagger"]
