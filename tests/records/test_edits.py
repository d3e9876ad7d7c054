"""Any edit of features can be undone by itself."""

from hypothesis import given
from hypothesis import strategies as st

from oprank.mining.domain.thesaurus import Thesaurus
from oprank.records.domain import Edit
from oprank.records.edits import ids_of, with_edit, without
from oprank.records.vocabulary import Vocabulary

WORDS = ["lid", "spout", "cord", "base"]
steps = st.tuples(
    st.sampled_from(["merge", "rename", "hide"]), st.sampled_from(WORDS), st.sampled_from(WORDS)
)


def thesaurus(edits):
    nothing = {"groups": {}, "candidates": {}, "proper": [], "own": {}, "what_each_is": {}}
    names = {word: word for word in WORDS}
    return Thesaurus(Vocabulary(names=names, greatest_authority=1, **nothing), edits)


def made(steps):
    """As the API makes them: by the names that features have at the time."""
    edits = []
    for number, (kind, word, other) in enumerate(steps):
        name, target = (thesaurus(edits).meanings[one] for one in (word, other))
        if kind != "merge" or name != target:
            others = {"merge": target, "rename": f"name{number}", "hide": ""}
            edits = with_edit(edits, Edit(kind, name, others[kind]))
    return edits


def groups(edits):
    found = thesaurus(edits)
    names = [found.meanings[word] for word in WORDS]
    return [(names.index(name), name in found.hidden) for name in names]


@given(st.lists(steps, max_size=6))
def test_undoing_one_leaves_the_others_and_their_ids(steps):
    edits = made(steps)
    ids = ids_of("d", edits)
    assert len(set(ids)) == len(ids)
    for place, edit in enumerate(edits):
        left = without(edits, [place])
        assert ids_of("d", left) == ids[:place] + ids[place + 1 :]
        if edit.kind == "rename":
            assert groups(left) == groups(edits)
            assert edit.other not in thesaurus(left).meanings.values()


def test_a_hidden_feature_does_not_hide_the_one_that_it_joins():
    edits = [Edit("hide", "lid"), Edit("merge", "lid", "spout")]
    assert not thesaurus(edits).hidden
    assert thesaurus(without(edits, [1])).hidden == {"lid"}
