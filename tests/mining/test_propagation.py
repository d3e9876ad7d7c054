import networkx
from hypothesis import given
from hypothesis import strategies as st

from oprank.mining.domain.propagation import propagate
from oprank.records.evidence import Evidence, Fact

SEEDS = {"w0": 1, "w1": -1}
words = st.sampled_from([f"w{n}" for n in range(7)])
nouns = st.sampled_from([f"n{n}" for n in range(7)])
signs = st.sampled_from(["1", "-1"])
facts = st.lists(
    st.tuples(st.just(Fact.DESCRIBES), words, nouns)
    | st.tuples(st.sampled_from([Fact.JOINED, Fact.HAS]), nouns, nouns)
    | st.tuples(st.sampled_from([Fact.LINKED, Fact.BESIDE]), words, words, signs)
    | st.tuples(st.just(Fact.MOOD), words, signs),
    max_size=25,
)


def evidence_of(facts):
    evidence = Evidence()
    for fact in facts:
        evidence.note(*fact)
    return evidence


@given(facts, st.randoms())
def test_order_of_evidence_does_not_matter(facts, random):
    shuffled = random.sample(facts, len(facts))
    assert propagate(evidence_of(facts), SEEDS) == propagate(evidence_of(shuffled), SEEDS)


@given(facts)
def test_finds_exactly_what_is_connected_to_a_seed(facts):
    graph = networkx.Graph(fact[1:3] for fact in facts if fact[0] not in (Fact.BESIDE, Fact.MOOD))
    connected = {
        node
        for seed in SEEDS.keys() & graph.nodes
        for node in networkx.node_connected_component(graph, seed)
    }
    found = propagate(evidence_of(facts), SEEDS)
    assert found.signs.keys() | found.features == connected
    assert all(found.signs[seed] == SEEDS[seed] for seed in SEEDS.keys() & connected)


@given(facts, facts)
def test_evidence_can_be_stored_and_subtracted(kept, removed):
    evidence = Evidence.unpack(evidence_of(kept + removed).pack())
    evidence.subtract(evidence_of(removed))
    assert evidence.pack() == evidence_of(kept).pack()
