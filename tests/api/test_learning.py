import ir_measures
import pandas as pd
import pytest

from oprank import InputError
from stores import refused, reviews

PADDING = " I took it out of the box on Monday."


@pytest.fixture
def voted(oprank):
    """Against the default function, the shorter reviews are the ones that people found helpful."""
    words = ["great", "awful", "super", "nasty", "lousy", "good", "bad", "poor"]
    rows = [
        {
            "product": f"Kettle {'ABCDE'[subject]}",
            "author": f"person{subject}x{n}",
            "text": f"The lid is {('very', 'really')[n // 8]} {words[n % 8]}." + PADDING * (n // 2),
            "helpful": 5 if n < 4 else 0,
        }
        for subject in range(5)
        for n in range(16)
    ]
    oprank.load(reviews(*rows))
    return oprank


def test_tuning_on_votes_is_kept_only_if_better_and_can_be_undone(voted, heard):
    default_order = list(voted.query("lid")["id"])
    before = voted.evaluate().set_index("function")["ndcg@10"]
    assert list(before.index[:2]) == ["current", "tf-idf"]
    assert before["detail"] < 0.2

    result = voted.tune()
    assert list(result["in_use"]) == [False, True]
    assert result["validation"][1] > result["validation"][0]
    assert voted.evaluate()["ndcg@10"][0] > before["current"]
    assert ("Searching", 30, 30) in heard.tasks

    again = voted.tune()
    assert again["in_use"][1] == (again["validation"][1] > again["validation"][0])
    for _ in range(1 + again["in_use"][1]):
        voted.tune(undo=True)
    assert list(voted.query("lid")["id"]) == default_order
    with pytest.raises(InputError, match="nothing to undo"):
        voted.tune(undo=True)


def test_trec_files_give_the_same_figures_here_and_in_ir_measures(voted, tmp_path):
    qrels, run = tmp_path / "qrels", tmp_path / "run"
    figures = voted.evaluate(write_qrels=qrels, write_run=run)
    pd.testing.assert_frame_equal(voted.evaluate(qrels=qrels), figures)
    assert voted.evaluate(qrels=qrels, run=run)["map"][0] == figures["map"][0]
    theirs = ir_measures.AP.calc_aggregate(
        ir_measures.read_trec_qrels(str(qrels)), ir_measures.read_trec_run(str(run))
    )
    assert theirs == pytest.approx(figures["map"][0])


def test_judgements_come_before_votes_and_do_not_predict_themselves(voted, heard):
    found = voted.query("lid", top=None)
    rows = [
        (f"reader{n}", "lid", opinion, int(place % 4 == 3))
        for n in range(5)
        for place, opinion in enumerate(found["id"][16 * n : 16 * n + 16])
    ]
    voted.load(
        pd.DataFrame(rows, columns=["user", "query", "opinion", "relevance"]), kind="judgements"
    )
    figures = voted.evaluate().set_index("function")
    assert heard.notices[-1] == "Grading 5 queries by judgements."
    # Each author was judged once, so without that judgement their image is unknown.
    for factor in ("image", "reputation"):
        assert figures["map"][factor] == figures["map"]["distance"] < 1
    assert len(voted.tune(metric="map")) == 2


def test_too_little_to_learn_from_is_explained(demo):
    with refused(InputError, "oprank judge"):
        demo.tune()
