import pytest

from oprank.records.names import term_of


@pytest.mark.parametrize(
    "spellings",
    [
        ("battery", "Batteries"),
        ("frame rate", "framerate", "Frame-Rates"),
        ("lens", "lenses"),
        ("movie", "movies"),
        ("box", "boxes"),
        ("niche", "niches"),
        ("menu", "menus"),
        ("bonus", "bonuses"),
        ("hero", "heroes"),
        ("mouse", "mice"),
    ],
)
def test_spellings_share_a_term(spellings):
    assert len(set(map(term_of, spellings))) == 1


@pytest.mark.parametrize(
    "words", [("tone", "ton"), ("news", "new"), ("plane", "plan"), ("bass", "base"), ("os", "o")]
)
def test_different_words_do_not(words):
    assert term_of(words[0]) != term_of(words[1])
