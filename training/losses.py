"""How far the network's outputs are from the labels, or from the teacher's outputs."""

import torch
from torch.nn import functional

from oprank.mining.review.tagger import layout
from training import batches
from training.batches import Batch

_OPINION_WEIGHT = 0.4
_LINK_WEIGHT = 0.2
_ORIENTATION_WEIGHTS = torch.tensor([1.0, 1.3, 0.7])
_PHRASE_WEIGHT = 0.25
_KIND_WEIGHT = 0.5
_IMPLIED_WEIGHT = 0.4
# A target counts once, in full; the many words of a phrase count for less.
_PHRASE_WORD_WEIGHT = 0.25


def loss(output: torch.Tensor, batch: Batch) -> torch.Tensor:
    total = (
        _labelled(output, batch) if batch.taught is None else _taught(output, batch.taught, batch)
    )
    return total / batch.pieces.numel()


def _labelled(output: torch.Tensor, batch: Batch) -> torch.Tensor:
    def missed(columns: slice, tag: int, weights: torch.Tensor | None = None) -> torch.Tensor:
        labels = batch.tags[..., tag]
        return functional.cross_entropy(output[..., columns].mT, labels, weights, reduction="none")

    oriented = torch.where(batch.tags[..., batches.TARGET] == layout.BEGINS, 1, _PHRASE_WORD_WEIGHT)
    bits = batch.tags[..., batches.KINDS, None].clamp(min=0)
    kinds = (bits >> torch.arange(layout.VERDICT + 1)) & 1 == 1
    return (
        missed(layout.TARGET, batches.TARGET)
        + _OPINION_WEIGHT * missed(layout.OPINION, batches.OPINION)
        + oriented * missed(layout.ORIENTATION, batches.ORIENTATION, _ORIENTATION_WEIGHTS)
        + _PHRASE_WEIGHT * missed(layout.PHRASE, batches.PHRASE)
        + _KIND_WEIGHT * _missed_all(output[..., layout.KIND], kinds)
        + _IMPLIED_WEIGHT * missed(layout.IMPLIED, batches.IMPLIED)
        + _LINK_WEIGHT * _missed_all(_link_scores(output, batch), batch.links)
    ).sum()


def _missed_all(scores: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """Where any of several answers is right. Where none is, nothing is known."""
    return -scores.log_softmax(-1).masked_fill(~right, -1e4).logsumexp(-1) * right.any(-1)


def _taught(output: torch.Tensor, taught: torch.Tensor, batch: Batch) -> torch.Tensor:
    def missed(columns: slice) -> torch.Tensor:
        return _divergence(output[..., columns], taught[..., columns])

    in_target, in_words, in_phrase = (
        (1 - taught[..., columns].softmax(-1)[..., layout.OUTSIDE]) * batch.is_word
        for columns in (layout.TARGET, layout.OPINION, layout.PHRASE)
    )
    # The root keeps doubtful targets in play: their orientation matters when they are right.
    oriented = in_target.sqrt() + _PHRASE_WORD_WEIGHT * (in_words + in_phrase / 2)
    links = _divergence(_link_scores(output, batch), _link_scores(taught, batch))
    everywhere = (
        1.5 * missed(layout.TARGET)
        + _OPINION_WEIGHT * missed(layout.OPINION)
        + _PHRASE_WEIGHT * missed(layout.PHRASE)
        + _KIND_WEIGHT * missed(layout.KIND)
    )
    return (
        batch.is_word * everywhere
        + (oriented + 0.05 * batch.is_read) * missed(layout.ORIENTATION)
        + _IMPLIED_WEIGHT * (in_target + in_words + in_phrase / 4) * missed(layout.IMPLIED)
        + _LINK_WEIGHT * in_words * links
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
