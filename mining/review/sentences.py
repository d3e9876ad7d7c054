"""Where sentences begin and end: the same for training the tagger as for running it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

# The parser's working memory grows with its batch, and its speed does not past this.
_PARSER_BATCH = 32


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
            sentences.append(Sentence(span.end_char - len(text.lstrip()), text.strip()))
    return sentences


def _tokenise(parser: Language, text: str) -> Doc:
    """Tokens for the parser, with a sentence starting on each new line that is not a wrap."""
    doc = parser.make_doc(text)
    if "\n" in text:
        for token in doc[:-1]:
            if token.is_space and (breaks := token.text.count("\n")):
                following = token.nbor()
                if breaks > 1 or not following.text[0].islower():
                    following.is_sent_start = True
    return doc
