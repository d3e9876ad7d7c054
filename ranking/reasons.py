"""Why an opinion ranks where it does, in words."""

from collections.abc import Iterator, Mapping

from oprank.records.matches import Reader

_HOPS = {0: "your own", 1: "friend", 2: "friend of a friend", 3: "3 steps from you"}
_TASTE = {
    "agreement": "has agreed with you",
    "strictness": "rates as strictly as you",
    "interest": "on something you care about",
}
_HIGH, _ALIKE = 0.6, 0.7
_EXPERIENCED = 3


def reason(
    raw: Mapping[str, float], strength: Mapping[str, float], reader: Reader, judged: int | None
) -> str:
    """Unknown values are NaN, and so pass none of the comparisons."""
    marked = [] if judged is None else [f"you marked this {'useful' if judged else 'not useful'}"]
    return ", ".join(
        [*marked, *_personal(raw, reader), *_taste(strength), *_general(raw, strength)]
    )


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


def _taste(strength: Mapping[str, float]) -> Iterator[str]:
    for factor, words in _TASTE.items():
        if strength[factor] >= _ALIKE:
            yield words


def _general(raw: Mapping[str, float], strength: Mapping[str, float]) -> Iterator[str]:
    if strength["reputation"] >= _HIGH:
        yield "well-regarded author"
    if raw["experience"] >= _EXPERIENCED:
        yield f"{raw['experience']:.0f} opinions on this feature"
    if strength["longevity"] >= _HIGH:
        yield "a lasting view"
    if strength["detail"] >= _HIGH:
        yield "detailed review"
