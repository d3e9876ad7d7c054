"""How the front ends sum up the points, and say what a list of them explains."""

from collections.abc import Hashable, Mapping
from typing import Any

from oprank.records.choices import PointKind

HEADINGS: dict[PointKind, str] = {"problem": "Problems", "request": "Requests", "praise": "Praise"}


def shares_of(top: int) -> dict[PointKind, int]:
    """So many problems, and half as many of each other kind."""
    return {"problem": top, "request": -(-top // 2), "praise": -(-top // 2)}


def coverage_words(listed: int, attrs: Mapping[Hashable, Any], *, of_complaints: bool) -> str:
    """Complaints are held against the low ratings, where there are any."""
    these = "This point covers" if listed == 1 else f"These {listed:,} points cover"
    if of_complaints and attrs["low_rated"]:
        which = "thumbs-down" if attrs["thumbs"] else "1–2 star"
        share = attrs["low_rated_covered"] / attrs["low_rated"]
        return f"{these} {share:.0%} of the {attrs['low_rated']:,} {which} reviews."
    return f"{these} {attrs['covered'] / attrs['total']:.0%} of the {attrs['total']:,} reviews."


def mean_rating_words(stars: float | None, *, thumbs: bool) -> str:
    if stars is None:
        return ""
    return f"{(stars - 1) / 4:.0%} up" if thumbs else f"{stars:.1f}"
