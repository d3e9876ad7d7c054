"""How far the network's outputs are from the labels, or from the teacher's outputs."""

import torch
from torch.nn import functional

from oprank.mining.review.tagger import layout
from training.batches import Batch

_OPINION_WEIGHT = 0.4
_LINK_WEIGHT = 0.2
_ORIENTATION_WEIGHTS = torch.tensor([1.0, 1.3, 0.7])
# A target counts once, in full; the many words of a phrase count for less.
_PHRASE_WORD_WEIGHT = 0.25


def loss(output: torch.Tensor, batch: Batch) -> torch.Tensor:
    total = (
        _labelled(output, batch) if batch.taught is None else _taught(output, batch.taught, batch)
    )
    return total / batch.pieces.numel()


def _labelled(output: torch.Tensor, batch: Batch) -> torch.Tensor:
    def missed(
        columns: slice, labels: torch.Tensor, weights: torch.Tensor | None = None
    ) -> torch.Tensor:
        return functional.cross_entropy(output[..., columns].mT, labels, weights, reduction="none")

    oriented = torch.where(batch.target == layout.BEGINS, 1.0, _PHRASE_WORD_WEIGHT)
    linked = batch.links.any(-1)
    chances = _link_scores(output, batch)[linked].log_softmax(-1)
    return (
        missed(layout.TARGET, batch.target).sum()
        + _OPINION_WEIGHT * missed(layout.OPINION, batch.opinion).sum()
        + (oriented * missed(layout.ORIENTATION, batch.orientation, _ORIENTATION_WEIGHTS)).sum()
        - _LINK_WEIGHT * chances.masked_fill(~batch.links[linked], -1e4).logsumexp(-1).sum()
    )


def _taught(output: torch.Tensor, taught: torch.Tensor, batch: Batch) -> torch.Tensor:
    def missed(columns: slice) -> torch.Tensor:
        return _divergence(output[..., columns], taught[..., columns])

    in_target, in_phrase = (
        (1 - taught[..., columns].softmax(-1)[..., layout.OUTSIDE]) * batch.is_word
        for columns in (layout.TARGET, layout.OPINION)
    )
    # The root keeps doubtful targets in play: their orientation matters when they are right.
    oriented = in_target.sqrt() + _PHRASE_WORD_WEIGHT * in_phrase + 0.05 * batch.is_read
    links = _divergence(_link_scores(output, batch), _link_scores(taught, batch))
    return (
        batch.is_word * (1.5 * missed(layout.TARGET) + _OPINION_WEIGHT * missed(layout.OPINION))
        + oriented * missed(layout.ORIENTATION)
        + _LINK_WEIGHT * in_phrase * links
    ).sum()


def _divergence(scores: torch.Tensor, taught: torch.Tensor) -> torch.Tensor:
    pointwise = functional.kl_div(
        scores.log_softmax(-1), taught.log_softmax(-1), reduction="none", log_target=True
    )
    return pointwise.sum(-1)


def _link_scores(output: torch.Tensor, batch: Batch) -> torch.Tensor:
    """Each piece's score for every word as its target, and in column 0 for having none."""
    place = batch.is_word.cumsum(1)
    distance = (place[:, :, None] - place[:, None, :]).abs()
    scores = output[..., layout.QUERY] @ output[..., layout.KEY].mT - distance.log1p()
    scores = scores.masked_fill(~batch.is_word[:, None, :], -1e4)
    return torch.cat([output[..., layout.NO_TARGET, None], scores[..., 1:]], dim=-1)
