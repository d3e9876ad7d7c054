"""The equations of Lima and Sichman, with values worked out from their definitions."""

import itertools
import math
import random

import networkx
import pandas as pd
import pytest

from oprank import InputError, UnknownNameError
from oprank.cypher import statement
from oprank.matching import reader_of
from stores import reviews


def factors_by(column, oprank, feature, factor, **options):
    found = oprank.query(feature, explain=True, top=None, **options)
    return {key: row[factor] for key, row in zip(found[column], found["factors"], strict=True)}


def links(oprank, kind, header, *rows):
    oprank.load(pd.DataFrame(rows, columns=header.split()), kind=kind)


@pytest.fixture
def lids(oprank):
    """Five authors who differ in nothing that the ranking sees."""
    words = {"ana": "great", "ben": "awful", "cy": "super", "dee": "nasty", "eli": "lousy"}
    rows = [{"author": name, "text": f"The lid is {word}."} for name, word in words.items()]
    oprank.load(reviews(*rows, product="Brewmax"))
    return oprank


def test_ir_sums_tf_idf_over_all_names_and_hyponyms(oprank):
    texts = [
        "The pictures are great.",
        "The pics are terrible.",
        "The pictures are awful next to the pictures in the brochure.",
        "The picture quality is excellent.",
        "The lid is terrible.",
    ]
    oprank.load(reviews(*texts, product="Snapo"))
    assert factors_by("sentence", oprank, "photo", "ir") == pytest.approx(
        {
            texts[0]: math.log(5 / 3),
            texts[1]: math.log(5 / 3),
            texts[2]: 2 * math.log(5 / 3),
            texts[3]: math.log(5 / 1),
        }
    )


def test_longevity_and_experience(oprank):
    rows = [
        ("ana", "Brewmax", "2024-01-05", "The lid is great."),
        ("ben", "Brewmax", "2024-02-05", "The lid is excellent."),
        ("cy", "Brewmax", "2024-02-09", "The lid is terrible."),
        ("dee", "Brewmax", "2024-05-05", "The lid is wonderful."),
        ("ana", "Steamo", "2024-05-05", "The lid is awful. The handle is great."),
    ]
    oprank.load(pd.DataFrame(rows, columns=["author", "product", "date", "text"]))
    # Positive shares of 1, 1/2 and 1; Steamo has one period only.
    assert factors_by("subject", oprank, "lid", "longevity") == {"Brewmax": -1, "Steamo": None}
    experience = factors_by("author", oprank, "lid", "experience", subject="Brewmax")
    assert experience == {"ana": 2, "ben": 1, "cy": 1, "dee": 1}


def test_image_and_reputation(lids):
    links(lids, "trust", "user author image", ("u", "ana", 0.8), ("v", "ana", 0.4), ("w", "ben", 1))
    images = factors_by("author", lids, "lid", "image", user="u")
    assert images == {"ana": 0.8, "ben": None, "cy": None, "dee": None, "eli": None}
    assert factors_by("author", lids, "lid", "reputation") == pytest.approx(
        {"ana": 1.2 / 3, "ben": 1 / 3, "cy": 0, "dee": 0, "eli": 0}
    )


def test_similarity_and_distance(lids):
    chain = ["u", "ana", "ben", "x", "cy", "dee"]
    links(lids, "friends", "user friend", *itertools.pairwise(chain))
    likes = [
        ("u", "tea"),
        ("u", "jazz"),
        ("u", "golf"),
        ("ben", "tea"),
        ("ben", "jazz"),
        ("cy", "ska"),
    ]
    links(lids, "interests", "user interest", *likes)
    distances = factors_by("author", lids, "lid", "distance", user="u")
    assert distances == {"ana": 1, "ben": 2, "cy": 4, "dee": None, "eli": None}
    assert factors_by("author", lids, "lid", "similarity", user="u") == pytest.approx(
        {"ana": 0, "ben": 2 / 3, "cy": 0, "dee": 0, "eli": 0}
    )
    reasons = lids.query("lid", user="u").set_index("author")["reason"]
    assert reasons["ben"] == "friend of a friend, 2 shared interests"


def test_liked_subjects_stand_in_for_interests(oprank):
    rows = [
        ("u", "A", 5),
        ("u", "B", 4),
        ("u", "C", 1),
        ("ana", "A", 5),
        ("ana", "C", 5),
        ("ben", "B", 2),
    ]
    frame = pd.DataFrame(rows, columns=["author", "product", "rating"])
    oprank.load(frame.assign(text="The lid is great."))
    assert factors_by("author", oprank, "lid", "similarity", user="u") == {"ana": 0.5, "ben": 0}


def test_distances_and_similarities_equal_networkx_and_sets(lids):
    network = networkx.relabel_nodes(networkx.gnm_random_graph(120, 150, seed=1), "p{}".format)
    chance = random.Random(1)
    likes = {person: set(chance.sample("abcdefghij", 3)) for person in network}
    links(lids, "friends", "user friend", *network.edges)
    links(lids, "interests", "user interest", *((p, i) for p in likes for i in likes[p]))
    [domain] = lids._session.domains().values()
    for user in list(network)[:12]:
        reader = reader_of(lids._session, domain, user, list(network))
        near = networkx.single_source_shortest_path_length(network, user, cutoff=4)
        assert reader.distances == (near if network[user] else None)
        shares = {person: len(likes[user] & theirs) / 3 for person, theirs in likes.items()}
        assert reader.similarities == {person: share for person, share in shares.items() if share}


def test_trust_friendship_and_judgements_move_an_author_up(lids):
    last = lids.query("lid").iloc[-1]
    lids.trust("u", last["author"], 0.9)
    assert lids.query("lid", user="u")["author"][0] == last["author"]

    last = lids.query("lid").iloc[-1]
    links(lids, "friends", "user friend", ("v", last["author"]))
    assert lids.query("lid", user="v")["author"][0] == last["author"]

    last = lids.query("lid").iloc[-1]
    lids.judge("w", "lid", last["id"], 1)
    assert lids.query("lid", user="w")["author"][0] == last["author"]
    lids.judge("w", "lid", last["id"], 0)
    assert factors_by("author", lids, "lid", "image", user="w")[last["author"]] == pytest.approx(
        1 / 3
    )


def test_own_opinions_are_left_out_unless_asked_for(lids):
    assert "ana" not in set(lids.query("lid", user="ana")["author"])
    assert "ana" in set(lids.query("lid", user="ana", include_own=True)["author"])


def test_says_which_factors_had_nothing_to_go_on(lids):
    assert lids.query("lid", user="ana").attrs["unknown_factors"] == [
        "longevity", "image", "reputation", "similarity", "distance", "agreement", "strictness",
    ]  # fmt: skip


def test_two_readers_get_different_answers(demo):
    mira, tobias = (demo.query("combat", user=user, top=3) for user in ("mira", "tobias"))
    assert set(mira["id"]).isdisjoint(tobias["id"])
    assert "friend" in mira["reason"][0]


def test_shares_sum_to_one_and_a_page_is_the_start_of_the_whole(demo):
    whole = demo.query("combat", user="mira", explain=True, top=None)
    assert whole["score"].is_monotonic_decreasing
    assert list(demo.query("combat", user="mira", top=3)["id"]) == list(whole["id"][:3])
    for factors in whole["factors"]:
        assert sum(factors["shares"].values()) == pytest.approx(1)


def test_filters(demo):
    everything = demo.query("combat", top=None)
    for options, condition in [
        ({"subject": "tin orchard"}, "subject == 'Tin Orchard'"),
        ({"orientation": "negative"}, "orientation == 'negative'"),
        ({"since": "2024-03-02", "until": "2024-04"}, "'2024-03-02' <= date <= '2024-04-30'"),
        ({"until": "2024"}, "date <= '2024-12-31'"),
    ]:
        expected = set(everything.query(condition)["id"])
        assert set(demo.query("combat", top=None, **options)["id"]) == expected != set()


def test_a_few_words_are_a_query(demo):
    complaints = demo.query("combat", orientation="negative")
    assert list(demo.query("problems with the Combat")["id"]) == list(complaints["id"])
    assert set(demo.query("price and tutorial", top=None)["feature"]) == {"price", "tutorial"}


def test_the_product_itself_is_overall(oprank):
    oprank.load(reviews("This kettle is great.", "I hate this kettle.", "It is terrible."))
    assert oprank.features().empty
    assert list(oprank.query("kettle")["feature"]) == ["overall"] * 3
    assert list(oprank.query("overall")["id"]) == list(oprank.query("kettle")["id"])


def test_a_misspelt_name_finds_nothing_and_gets_the_nearest(demo, heard):
    assert demo.query("cmobat").empty
    assert "Did you mean" in heard.notices[-1]


@pytest.mark.parametrize(
    ("options", "nearest"),
    [
        ({"feature": "combat", "subject": "Ashfell Keep"}, "Ashfall Keep"),
        ({"feature": "combat", "domain": "game"}, "games"),
        ({"feature": "combat", "user": "Mirra"}, "mira"),
    ],
)
def test_unknown_names_get_the_nearest(demo, options, nearest):
    with pytest.raises(UnknownNameError) as error:
        demo.query(**options)
    assert error.value.nearest[0] == nearest


@pytest.mark.parametrize(
    "options",
    [
        {"since": "01/02/2024"},
        {"since": "2025", "until": "2024"},
        {"top": -1},
        {"orientation": "x"},
    ],
)
def test_bad_options_are_explained(demo, options):
    with pytest.raises(InputError):
        demo.query("combat", **options)


def operators(plan):
    yield plan["operatorType"].partition("@")[0]
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize(
    "name",
    "family longevity reader reputations distances similarities judged page".split(),  # noqa: SIM905
)
def test_no_step_of_a_query_scans_the_store(graph, demo, name):
    with graph.database.session() as session:
        plan = session.run(f"EXPLAIN {statement(f'rank/{name}')}").consume().plan
    used = set(operators(plan))
    assert not [operator for operator in used if "Scan" in operator]
    assert name != "distances" or any("Pruning,BFS" in operator for operator in used)
