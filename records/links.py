"""What people tell oprank besides reviews: one type for each kind of file."""

from typing import NamedTuple


class Friendship(NamedTuple):
    user: str
    friend: str


class Interest(NamedTuple):
    user: str
    interest: str


class Trust(NamedTuple):
    user: str
    author: str
    image: float  # 0 to 1


class PointExample(NamedTuple):
    point: str
    example: str


class Hyponym(NamedTuple):
    feature: str
    hyponym: str


class Seed(NamedTuple):
    word: str
    sign: int  # 1 or -1


class Judgement(NamedTuple):
    user: str
    query: str
    opinion: str  # an opinion's id
    relevance: int  # 0 is not useful; higher is more useful


type PersonalLink = Friendship | Interest | Trust | Judgement
type Link = PersonalLink | Hyponym | PointExample | Seed


def people_in(link: PersonalLink) -> tuple[str, ...]:
    return link[:2] if isinstance(link, Friendship | Trust) else (link.user,)


def person_id(name: str, source: str | None) -> str:
    """A person's id in the store. The source keeps people from different sites apart."""
    return f"{source}:{name}" if source else name
