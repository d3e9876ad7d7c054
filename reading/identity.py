"""Which review is which, and who is somebody in particular.

A key is made from its own row, so a review keeps it whatever else a later export holds.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime, time

from oprank.records.digest import digest
from oprank.records.review import Review

_ROW_NUMBER = re.compile(r"\d{1,6}(\.0+)?")
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)
_NO_ID = re.compile(r"n/?a|null|none|nan|undefined|unknown|#.*[!?]|#n/a|\W+", re.IGNORECASE)
_NOBODY = re.compile(
    r"(an? )?((amazon|kindle|google|tripadvisor|trustpilot|booking\.com|yelp|facebook|etsy|ebay"
    r"|apple|walmart|flipkart|steam|store|shop|verified|anonymous|unknown|deleted|guest|former"
    r"|valued)[ _-]?)*(customer|user|reviewer|buyer|guest|member|shopper|purchaser|travell?er"
    r"|consumer|client|author)?"
    r"|anon(ym|yme|imo)?|anónimo|n/a|#n/a|no name|not (provided|available)|\[(deleted|removed)\]"
    r"|(cliente?|kunde) (de |d')?(amazon|kindle)|amazon[ -]kunde|(current|former) employee\b.*"
    r"|[-?.–—]*",
    re.IGNORECASE,
)
_SHORT_ID = 8
# Two people can write the same few words. Nobody writes another's paragraph by chance.
_CHANCE_CHARACTERS = 100


def is_nobody(name: str) -> bool:
    """Whether a site shows this name for many different people."""
    return len(name) < 100 and bool(_NOBODY.fullmatch(name))


def is_rounded(identifier: str) -> bool:
    """Whether a spreadsheet has turned a long id into the likes of 7.65612E+16."""
    return "+" in identifier and bool(_ROUNDED.fullmatch(identifier))


def may_be_row_number(identifier: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(identifier))


class Keys:
    """Gives the reviews of one file their keys, then settles those that share one."""

    def __init__(self, site: str | None, *, trust_ids: bool) -> None:
        self._site = site or None
        self._trust_ids = trust_ids
        self._occurrences: Counter[str] = Counter()
        self._from_circumstances: set[str] = set()

    def by_id(self, identifier: str, author: str | None, subject_cell: str) -> str | None:
        if not identifier or is_rounded(identifier) or _NO_ID.fullmatch(identifier):
            return None
        if may_be_row_number(identifier) and not self._trust_ids:
            return None
        if len(identifier) < _SHORT_ID:
            # The likes of "r1" are made up afresh for each file.
            return digest("id", self._site, identifier, author, subject_cell)
        return digest("id", self._site, identifier)

    def by_circumstances(
        self, author: str | None, subject: str | None, date: datetime | None
    ) -> str | None:
        # People review several things in a day, so a day tells nothing without the subject.
        if not author or not date or (not subject and date.time() == time()):
            return None
        key = digest("written", author, subject, date)
        self._from_circumstances.add(key)
        return key

    def by_content(self, text: str, author: str | None, *others: object) -> str:
        key = digest("text", self._site, _unspaced(text), author, *others)
        if author or len(text) > _CHANCE_CHARACTERS:
            return key
        self._occurrences[key] += 1
        return digest(key, self._occurrences[key])

    def settle(self, reviews: list[Review]) -> list[Review]:
        """One review a key: the greatest version."""
        groups = defaultdict(list)
        for review in reviews:
            groups[review.key].append(review)
        kept = []
        for key, group in groups.items():
            if len(group) > 1:
                group.sort(key=lambda review: review.version, reverse=True)
            kept.append(group[0])
            if len(group) > 1 and key in self._from_circumstances:
                kept += _namesakes(group)
        return kept


def _namesakes(group: list[Review]) -> list[Review]:
    """Other texts with the same author, subject and date as the first, under keys of their own.

    The greatest version keeps the shared key, as it would in the store. So whichever of them an
    earlier export held alone, the store ends with each exactly once.
    """
    texts: dict[str, Review] = {}
    for review in group:
        if review.edited == group[0].edited:
            texts.setdefault(_unspaced(review.text), review)
    return [replace(review, key=digest(review.key, text)) for text, review in texts.items()][1:]


def _unspaced(text: str) -> str:
    return "".join(text.split())
