"""What opinion miners are known to get wrong. None of these sentences is trained on."""

import pytest

from oprank.mining.review.tagger import Tagger, prepare_tagger

GOOD, BAD = "positive", "negative"
STORY = "and then we drove on to the next town where my aunt lives " * 30


@pytest.fixture(scope="module")
def tagger():
    return Tagger(prepare_tagger(print))


def named(tagger, sentence):
    [opinions] = tagger.tag([sentence])
    return [(sentence[slice(*one.target)], one.orientation) for one in opinions if one.target]


CASES = {
    "two orientations": [
        ("The lens is superb but the tripod mount is flimsy.", {"lens": GOOD, "tripod mount": BAD}),
        ("Dreadful packaging, delicious biscuits.", {"packaging": BAD, "biscuits": GOOD}),
        ("I adore the fabric, although the buttons look cheap.", {"fabric": GOOD, "buttons": BAD}),
    ],
    "negation": [
        ("The mattress is not comfortable.", {"mattress": BAD}),
        ("Honestly the microphone isn't bad.", {"microphone": GOOD}),
        ("I didn't enjoy the last chapter.", {"last chapter": BAD}),
        ("Three winters in, the heater has never let me down.", {"heater": GOOD}),
        ("The brakes let me down badly.", {"brakes": BAD}),
    ],
    "no": [
        ("Sadly there is no headphone socket.", {"headphone socket": BAD}),
    ],
    "could be better": [
        ("The suction could be better.", {"suction": BAD}),
        ("The suction couldn't be better.", {"suction": GOOD}),
    ],
    "wishes and questions": [
        ("I wish the hose was more flexible.", {"hose": BAD}),
        ("I hope the pump is reliable.", {}),
        ("Is the viewfinder any good?", {}),
        ("Can anybody tell me whether the wheels are sturdy?", {}),
    ],
    "one adjective, two meanings": [
        ("The warranty is very long.", {"warranty": GOOD}),
        ("The picture quality is high.", {"picture quality": GOOD}),
        ("The subscription fee is high.", {"subscription fee": BAD}),
    ],
    "multiword features": [
        ("The automatic white balance is excellent.", {"automatic white balance": GOOD}),
        ("I hate the battery door latch.", {"battery door latch": BAD}),
        ("The built-in speaker sounds awful.", {"built-in speaker": BAD}),
    ],
    "emoji, digits and capitals": [
        ("The packaging 😍", {"packaging": GOOD}),
        ("the keyboard is 👎", {"keyboard": BAD}),
        ("The 50mm lens is wonderful.", {"50mm lens": GOOD}),
        ("Soundtrack 10/10", {"Soundtrack": GOOD}),
        ("THE TOUCHPAD IS HORRIBLE!!!", {"TOUCHPAD": BAD}),
    ],
    "missing punctuation": [
        (
            "great price terrible instructions nice colour",
            {"price": GOOD, "instructions": BAD, "colour": GOOD},
        ),
        ("the straps dont hold the padding is lovely tho", {"straps": BAD, "padding": GOOD}),
    ],
    "games": [
        ("The parry system feels amazing.", {"parry system": GOOD}),
        ("Beautiful backgrounds, but the netcode is trash.", {"backgrounds": GOOD, "netcode": BAD}),
        ("The escort missions are a slog.", {"escort missions": BAD}),
    ],
    "instruments": [
        ("The humbuckers sound rich and creamy.", {"humbuckers": GOOD}),
        ("The tremolo arm rattles constantly.", {"tremolo arm": BAD}),
    ],
}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [pytest.param(*case, id=f"{kind}: {case[0]}") for kind in CASES for case in CASES[kind]],
)
def test_features_and_orientations(tagger, sentence, expected):
    assert dict(named(tagger, sentence)) == expected


@pytest.mark.xfail(strict=True, reason="the model card lists these among its limits")
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I noticed no lag while streaming.", {"lag": GOOD}),
        ("The loading screens are very long.", {"loading screens": BAD}),
        ("The picture goes black while the subtitles keep running.", {"picture": BAD}),
        (f"{STORY}but the radio is awful {STORY}and great brakes", {"radio": BAD, "brakes": GOOD}),
    ],
    ids=["bystander praised", "long is bad", "event missed", "buried in a story"],
)
def test_known_misses(tagger, sentence, expected):
    assert dict(named(tagger, sentence)) == expected


def test_a_feature_named_twice_is_judged_in_each_place(tagger):
    sentence = "The camera is brilliant by day, but the camera is hopeless at night."
    [opinions] = tagger.tag([sentence])
    assert [(one.target, one.orientation) for one in opinions] == [((4, 10), GOOD), ((40, 46), BAD)]


def test_opinion_words_go_to_their_own_target(tagger):
    sentence = "The sofa is gorgeous, the cushions are lumpy and the delivery was quick."
    [opinions] = tagger.tag([sentence])
    assert {
        sentence[slice(*one.target)]: [sentence[slice(*span)] for span in one.opinion_words]
        for one in opinions
    } == {"sofa": ["gorgeous"], "cushions": ["lumpy"], "delivery": ["quick"]}


@pytest.mark.parametrize(
    ("sentence", "orientation"),
    [
        ("Died after a week.", BAD),
        ("Would not order again.", BAD),
        ("Absolutely love it!", GOOD),
        ("It has never let me down.", GOOD),
    ],
)
def test_an_opinion_with_no_named_target(tagger, sentence, orientation):
    [[opinion]] = tagger.tag([sentence])
    assert (opinion.target, opinion.orientation) == (None, orientation)
    assert opinion.opinion_words


@pytest.mark.parametrize(
    "sentence",
    [
        "I picked up the parcel from the post office on Friday.",
        "The cable plugs into the back of the monitor.",
        "My sister owns the same model.",
        "We ordered two coffees and a sandwich.",
        "You control a cruel emperor whose lands are overrun by hideous demons.",
        "The second act takes place on a space station.",
        "I tune my bass down a whole step.",
        "Update, 12 March 2021:",
        "https://example.org/photos/1234",
        "?!",
        " ",
        "",
    ],
)
def test_no_opinion_where_the_text_has_none(tagger, sentence):
    assert tagger.tag([sentence]) == [[]]


def test_nothing_is_cut_off_a_run_on_sentence(tagger):
    sentence = f"the seats are wonderful {STORY}; the radio is awful and the brakes are great"
    assert named(tagger, sentence) == [("seats", GOOD), ("radio", BAD), ("brakes", GOOD)]


def test_each_opinion_of_a_long_sentence_is_found_once(tagger):
    sentence = "the screen is great and the battery is terrible and " * 40
    assert named(tagger, sentence) == [("screen", GOOD), ("battery", BAD)] * 40


@pytest.mark.parametrize("spelling", ["isn't", "isn’t", "isn 't", "is n't", "ISN'T"])
def test_apostrophes_and_tokenised_text_read_the_same(tagger, spelling):
    [[plain], [other]] = tagger.tag(["The grip isn't good.", f"The grip {spelling} good ."])
    assert (other.target, other.orientation) == ((4, 8), BAD)
    assert other.confidence == plain.confidence
