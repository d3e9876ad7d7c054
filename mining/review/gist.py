"""An opinion in a few of its writer's words, from which a point can take its name."""

from collections.abc import Sequence

from spacy.tokens import Span, Token

MOST_WORDS = 6
_NO_START = frozenset(
    """
    a an the this that these those my our your their its his her it they he she we i you there
    and but or so also then now just still even really actually simply absolutely please pls plz
    kindly which who because if when as is are was were am be been being has have had 's 'm 're 've
    about of for with me them us y'all to 'd 'll ’s ’m ’re ’ve ’d ’ll s m ve u
    """.split()  # noqa: SIM905
)
_NO_END = frozenset(
    """
    a an the my our your their its his her and but or so with for of from at by as than that which
    when if because is are was were be been i they we 's ’s please very really then also
    """.split()  # noqa: SIM905
)
_NEGATIONS = frozenset({"n't", "n’t", "nt", "not", "no", "never", "too"})
_QUALIFIERS = ("amod", "compound", "aux", "neg", "advmod", "nummod")
_COMPLEMENTS = ("acomp", "attr", "ccomp", "dobj", "oprd", "pcomp", "pobj", "prt", "xcomp")
_NOUNS = ("NOUN", "PROPN")


def gist_of(phrase: Span, target: Span | None, opinion_words: Sequence[Span]) -> str:
    """The whole phrase if it is short, else the stretch from its target to its opinion words,
    else those alone. Dots stand for a gap or a missing end. Empty if all are too long."""
    parts = sorted([*opinion_words[:1], *([target] if target else [])], key=lambda span: span.start)
    choices = [[phrase]]
    if parts:
        core = phrase.doc[parts[0].start : max(part.end for part in parts)]
        core = _completed(_with_negation(core), phrase)
        choices += [[_with_object(core, phrase)], [core], list(map(_with_negation, parts))]
    for spans in choices:
        kept = [span for span in map(_trimmed, spans) if span]
        words = [span.text.split() for span in kept]
        if 0 < sum(map(len, words)) <= MOST_WORDS:
            gist = "… ".join(map(" ".join, words)).lower().replace("’", "'")
            return gist + "…" * _is_cut_short(kept[-1], phrase)
    return ""


def _is_cut_short(span: Span, phrase: Span) -> bool:
    """Whether one of its words needs another that comes later: "knobs can feel" needs "loose"."""
    return any(
        child.dep_ in _COMPLEMENTS and span.end <= child.i < phrase.end
        for token in span
        for child in token.rights
    )


def _trimmed(span: Span) -> Span:
    doc, start, end = span.doc, span.start, span.end
    while start < end and _is_loose(doc[start], _NO_START):
        # "Isn't" and "it's" are one word each.
        if start + 1 < end and doc[start + 1].lower_ in _NEGATIONS and not doc[start].whitespace_:
            break
        if doc[start : start + 2].text.lower() in ("so many", "so much"):
            break
        start += 1
    while start < end and _is_loose(doc[end - 1], _NO_END):
        end -= 1
    return doc[start:end]


def _is_loose(token: Token, words: frozenset[str]) -> bool:
    return token.lower_ in words or not any(character.isalnum() for character in token.text)


def _with_negation(span: Span) -> Span:
    doc, start = span.doc, span.start
    if start and doc[start - 1].lower_ in _NEGATIONS:
        start -= 1
    if start and doc[start].lower_ in _NEGATIONS and doc[start - 1].pos_ == "AUX":
        start -= 1
    return doc[start : span.end]


def _completed(core: Span, phrase: Span) -> Span:
    """It does not stop between a word and the one that it qualifies."""
    last = core[-1]
    while last.dep_ in _QUALIFIERS and last.i < last.head.i < phrase.end:
        last = last.head
    return core.doc[core.start : last.i + 1]


def _with_object(core: Span, phrase: Span) -> Span:
    """A verb goes on to the first thing that it acts on: "keeps deleting my notes"."""
    if core[-1].pos_ not in ("VERB", "ADP", "PART", "AUX"):
        return core
    for token in core.doc[core.end : phrase.end]:
        if token.is_punct or token.pos_ in ("CCONJ", "SCONJ"):
            break
        if token.pos_ in _NOUNS and token.dep_ != "compound":
            return core.doc[core.start : token.i + 1]
    return core
