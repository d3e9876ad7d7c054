"""Kinds, titles and columns of pros and cons, from a file to what is exported."""

from stores import reviews


def exported(oprank, *rows, **shared):
    oprank.load(reviews(*rows, **shared), domain="stays")
    return oprank.export("opinions", domain="stays")


def test_a_column_of_pros_or_cons_gives_its_sign(graph, oprank):
    graph.clear()
    opinions = exported(
        oprank,
        {"id": "a", "Pros": "Sauna", "Cons": "The lifts"},
        {"id": "b", "Pros": "The terrace is lovely in the evening", "Cons": "Nothing really"},
        {"id": "c", "Pros": "The beds are wonderfully soft", "Cons": "Bigger towels"},
        {"id": "d", "Pros": "None", "Cons": "The shower leaked all over the floor"},
    )
    assert sorted(opinions[["review", "feature", "orientation"]].itertuples(index=False)) == [
        ("a", "lifts", "negative"),
        ("a", "sauna", "positive"),
        ("b", "terrace", "positive"),
        ("c", "beds", "positive"),
        ("c", "towels", "negative"),
        ("d", "shower", "negative"),
    ]


def test_kinds_phrases_and_titles_reach_exports_and_queries(graph, oprank):
    graph.clear()
    text = "The lid leaks badly. Please add a timer."
    opinions = exported(oprank, {"title": "Lovely handle", "text": text}).set_index("feature")
    assert opinions["kind"].to_dict() == {"lid": "problem", "timer": "request", "handle": "praise"}
    assert opinions.loc["lid", "phrase"].endswith("lid leaks badly")
    assert list(opinions.index[opinions["in_title"]]) == ["handle"]
    # Offsets are always those of the text.
    assert list(opinions.index[opinions["start"].isna()]) == ["handle"]
    [found] = oprank.query("handle", domain="stays").itertuples()
    assert (found.kind, found.sentence) == ("praise", "Lovely handle")
