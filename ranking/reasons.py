"""Why an opinion ranks where it does, in words."""

from collections.abc import Iterator, Mapping

from oprank.records.matches import Reader

_HOPS = {0: "your own", 1: "friend", 2: "friend of a friend", 3: "3 steps from you"}
_HIGH = 0.6
_EXPERIENCED = 3


def reason(raw: Mapping[str, float], strength: Mapping[str, float], reader: Reader) -> str:
    """Unknown values are NaN, and so pass none of the comparisons."""
    return ", ".join([*_personal(raw, reader), *_general(raw, strength)])


def _personal(raw: Mapping[str, float], reader: Reader) -> Iterator[str]:
    if raw["image"] > 0.5:
        yield "you trust this author"
    elif raw["image"] < 0.5:
        yield "you doubt this author"
    if raw["distance"] in _HOPS:
        yield _HOPS[int(raw["distance"])]
    if raw["similarity"] > 0:
        shared = round(raw["similarity"] * reader.interests)
        plural = "s" * (shared != 1)
        if reader.interests_loaded:
            yield f"{shared} shared interest{plural}"
        else:
            yield f"likes {shared} subject{plural} that you like"


def _general(raw: Mapping[str, float], strength: Mapping[str, float]) -> Iterator[str]:
    if strength["reputation"] >= _HIGH:
        yield "well-regarded author"
    if raw["experience"] >= _EXPERIENCED:
        yield f"{raw['experience']:.0f} opinions on this feature"
    if strength["longevity"] >= _HIGH:
        yield "a lasting view"
    if strength["detail"] >= _HIGH:
        yield "detailed review"
