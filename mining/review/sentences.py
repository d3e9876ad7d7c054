"""Where sentences begin and end: the same for training the tagger as for running it."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

# The parser's working memory grows with its batch, and its speed does not past this.
_PARSER_BATCH = 32

# The tokeniser's work grows with the square of a word's length, the parser's with that of a
# sentence's, and each opinion stores its sentence. Past what people write, each is cut in pieces.
_ENDLESS_WORD = re.compile(r"\S{200,}")
_WORD_PIECE = 40
_STOP = re.compile(r"[.!?]\s")
_LONGEST_WITHOUT_A_STOP = 2_500
_LONGEST_SENTENCE = 1_200
_SENTENCE_PIECE = 300
_JOINTS = [
    re.compile(f".*{joint}", re.DOTALL) for joint in (r"[,;:]\s", r"\s(?=and |but )", r"\s", "")
]


class Sentence(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def parse(parser: Language, texts: Iterable[str]) -> Iterator[Doc]:
    docs = (_tokenise(parser, text) for text in texts)
    return parser.pipe(docs, batch_size=_PARSER_BATCH)


def sentences_of(doc: Doc) -> list[Sentence]:
    """The sentences that have words, without the white space around them."""
    sentences = []
    for span in doc.sents:
        if any(token.is_alpha for token in span):
            text = span.text
            cuts = _cuts(text, 0, len(text)) if len(text) > _LONGEST_SENTENCE else []
            for start, end in pairwise([0, *cuts, len(text)]):
                if piece := text[start:end].lstrip():
                    sentences.append(Sentence(span.start_char + end - len(piece), piece.rstrip()))
    return sentences


def _tokenise(parser: Language, text: str) -> Doc:
    """Tokens for the parser, with a sentence starting on each new line that is not a wrap."""
    words = _ENDLESS_WORD.finditer(text)
    cuts = [cut for word in words for cut in range(word.start() + 1, word.end(), _WORD_PIECE)]
    docs = [parser.make_doc(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
    doc = _joined(docs) if cuts else docs[0]

    stops = [0, *(stop.end() for stop in _STOP.finditer(text)), len(text)]
    stretches = (pair for pair in pairwise(stops) if pair[1] - pair[0] > _LONGEST_WITHOUT_A_STOP)
    forced = [cut for stretch in stretches for cut in _cuts(text, *stretch)]
    starts = [doc.char_span(cut, cut + 1, alignment_mode="expand") for cut in forced]
    first_words = [span.start for span in starts if span]
    if "\n" in text:
        for token in doc[:-1]:
            if token.is_space and (breaks := token.text.count("\n")):
                following = token.nbor()
                if breaks > 1 or not following.text[0].islower():
                    first_words.append(following.i)
    if first_words:
        # Token by token, spaCy would look through the whole text for each.
        marks: Any = np.zeros((len(doc), 1), np.uint64)
        marks[[0, *first_words]] = 1
        doc.from_array(["SENT_START"], marks)
    return doc


def _joined(docs: list[Doc]) -> Doc:
    tokens = [token for doc in docs for token in doc]
    spaces = [bool(token.whitespace_) for token in tokens]
    return Doc(docs[0].vocab, words=[token.text for token in tokens], spaces=spaces)


def _cuts(text: str, start: int, end: int) -> list[int]:
    """Where to part a run-on: at commas if it has them, else at "and" or "but", else at spaces."""
    cuts = []
    while end - start > _SENTENCE_PIECE:
        least, most = start + _SENTENCE_PIECE // 3, start + _SENTENCE_PIECE
        start = next(found.end() for joint in _JOINTS if (found := joint.match(text, least, most)))
        cuts.append(start)
    return cuts
