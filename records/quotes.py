"""How much of an opinion's sentence is quoted."""

from oprank.records.frames import Record

_LONGEST_QUOTE = 400


def quoted_part(opinion: Record) -> slice:
    """The whole sentence or, of a very long one, the part around the opinion."""
    length, offset = len(opinion["sentence"]), opinion["sentence_start"]
    places = [opinion["start"], *opinion["opinion_word_starts"], offset]
    middle = next(place for place in places if place is not None) - offset
    first = max(0, min(middle - _LONGEST_QUOTE // 2, length - _LONGEST_QUOTE))
    return slice(first, min(length, first + _LONGEST_QUOTE))
