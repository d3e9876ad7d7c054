"""The one class that users need. Each of its bases holds one group of use cases."""

from oprank.analysing import Analysing
from oprank.exploring import Exploring
from oprank.forgetting import Forgetting
from oprank.learning import Learning
from oprank.local import Local
from oprank.looking import Looking


class Oprank(Local, Learning, Forgetting, Analysing, Looking, Exploring):
    """A store of reviews. Each command of the CLI is the method of the same name."""
