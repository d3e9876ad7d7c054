"""Helpful votes as exports write them."""

import re

_VOTES = re.compile(r"(?<![-\d.,])(\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+(?!\d)|\d+)([.,]\d+)?(k\b)?")


def parse_votes(cell: str) -> int | None:
    """How many found a review helpful: the first number of `[13, 14]` or "13 of 14"."""
    if len(cell) > 100:
        return None
    text = cell.lower()
    if text.startswith(("[", "(")):
        text = text.split(",")[0]
    found = _VOTES.search(text)
    if found is None:
        return 1 if text.startswith("one person") else None
    whole = re.sub(r"\D", "", found[1])
    votes = float(whole + (found[2] or "").replace(",", ".")) * (1000 if found[3] else 1)
    return round(votes) if votes < 1e9 and (found[3] or votes.is_integer()) else None
