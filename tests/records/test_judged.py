"""A judgement follows its opinion to a new model's spans, and goes to no other."""

from hypothesis import given
from hypothesis import strategies as st

from oprank.records.judged import Place, successor

TEXT = "It came on Monday. The battery life is poor, but the screen is sharp; love it, died fast."
SENTENCE = TEXT[19:]


def place(name, target, words, orientation, sentence=SENTENCE, text=TEXT):
    start = text.index(target) if target else None
    end = start and start + len(target)
    spots = [words], [text.index(words)]
    return Place(name, sentence, text.index(sentence), start, end, target, orientation, *spots)


BATTERY = place("old", "battery", "poor", "negative")
SCREEN = place("screen", "screen", "sharp", "positive")


def test_a_wider_span_or_another_sentence_boundary_is_the_same_opinion():
    for sentence in (TEXT, "The battery life is poor,"):
        wider = place("new", "battery life", "is poor", "negative", sentence)
        assert successor(BATTERY, TEXT, [SCREEN, wider]) == "new"


def test_it_is_found_in_a_text_that_has_grown_but_not_in_one_that_was_rewritten():
    longer, changed = f"Update below. {TEXT}", TEXT.replace("poor", "weak")
    moved = place("new", "battery life", "poor", "negative", text=longer)
    assert successor(BATTERY, longer, [moved]) == "new"
    rewritten = place("new", "battery", "weak", "negative", changed[19:], changed)
    assert successor(BATTERY, changed, [rewritten]) is None


def test_a_lost_or_split_opinion_has_no_successor():
    assert successor(BATTERY, TEXT, [SCREEN]) is None
    whole = place("old", "battery life", "poor", "negative")
    parts = [place(word, word, "poor", "negative") for word in ("battery", "life")]
    assert successor(whole, TEXT, parts) is None


def test_an_id_that_passed_to_another_unnamed_opinion_is_not_followed():
    judged = place("first", "", "love it", "positive")
    assert successor(judged, TEXT, [place("first", "", "died fast", "negative")]) is None
    assert successor(judged, TEXT, [place("other", "", "love", "positive")]) == "other"


@given(st.lists(st.tuples(st.integers(0, 80), st.integers(1, 8)), max_size=5))
def test_a_successor_always_covers_some_of_the_judged_words(spans):
    opinions = [
        BATTERY._replace(id=str(n), start=start, end=start + length)
        for n, (start, length) in enumerate(spans)
    ]
    if found := successor(BATTERY, TEXT, opinions):
        opinion = opinions[int(found)]
        assert set(range(opinion.start, opinion.end)) & set(range(BATTERY.start, BATTERY.end))
