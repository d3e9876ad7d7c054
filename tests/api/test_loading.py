import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oprank import InputError, Oprank, StoreError, mine
from oprank.graph import repacking
from oprank.mining import batches
from oprank.web.report import report
from stores import refused, reviews

TEXTS = [
    "The lid is terrible and the handle is flimsy.",
    "This kettle has a great handle. I love this kettle.",
    "The pics on the box are lovely. No rattle at all.",
    "Great pictures, but the price is too high.",
    "Great!",
]


def version(number, edits, helpful):
    """Each edit of a review has its own date and text."""
    return {
        "review_id": f"R{number}X9QZ",
        "text": TEXTS[(number + edits) % 5],
        "author": ["ana", "ben", "cy"][number % 3],
        "product": ["Brewmax", "Steamo"][number % 2],
        "date": ["2024-01-05", "2024-03-05"][edits],
        "helpful": helpful,
    }


rows = st.builds(version, st.integers(0, 4), st.integers(0, 1), st.integers(0, 3))
COLUMNS = {"id": "review_id", "text": "text", "author": "author", "subject": "product"}


def kettles(count=12):
    return reviews(
        *(
            {"review_id": f"R{n}X9QZ", "text": TEXTS[n % 4], "author": f"person{n % 5}"}
            for n in range(count)
        ),
        product="Brewmax",
        date="2024-01-05",
    )


@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(*[st.lists(rows, min_size=2, max_size=5, unique_by=lambda row: row["review_id"])] * 2)
def test_order_and_repetition_of_loads_leave_no_trace(graph, oprank, first, second):
    def graph_after(*loads):
        graph.clear()
        for files in loads:
            frames = (reviews(*file) for file in files)
            for row in oprank.load(*frames, domain="kettles", columns=COLUMNS).itertuples():
                assert row.loaded + row.duplicates + sum(row.skipped.values()) == row.records
        return graph.snapshot()

    expected = graph_after([first, second])
    assert graph_after([first], [second]) == expected
    assert graph_after([second], [first], [second], [first]) == expected


def test_graph_has_the_documented_shape(graph, demo):
    shape = graph.values(
        "MATCH (a)-[r]->(b) UNWIND labels(a) AS start UNWIND labels(b) AS end "
        "RETURN DISTINCT start, type(r), end"
    )
    assert set(shape) >= {
        ("Author", "WROTE", "Review"),
        ("Review", "ABOUT", "Subject"),
        ("Subject", "IN_DOMAIN", "Domain"),
        ("Review", "EXPRESSES", "Opinion"),
        ("Opinion", "ON", "Feature"),
        ("Feature", "IN_DOMAIN", "Domain"),
        ("Indicator", "INDICATES", "Candidate"),
        ("Candidate", "NAMES", "Feature"),
        ("Person", "KNOWS", "Person"),
        ("Person", "INTERESTED_IN", "Interest"),
        ("User", "TRUSTS", "Author"),
    }
    assert graph.values("MATCH (n:Stale|Uncounted|Spare|Learning) RETURN n") == []


def test_an_opinion_is_a_seven_tuple(oprank):
    row = {"author": "ana", "date": "2024-01-05", "url": "https://example.org/r/1"}
    oprank.load(reviews("We moved in May. The lid is terrible.", product="Brewmax", **row))
    [opinion] = oprank.export("opinions").query("feature == 'lid'").to_dict("records")
    assert {key: str(opinion[key]) for key in opinion}.items() >= {
        "author": "ana",
        "date": "2024-01-05 00:00:00",
        "site": "https://example.org/r/1",
        "sentence": "The lid is terrible.",
        "subject": "Brewmax",
        "orientation": "negative",
        "start": "21",
        "end": "24",
    }.items()


def test_counts_agree_with_the_opinions_behind_them(demo):
    opinions = demo.export("opinions").value_counts(["feature", "orientation"])
    features = demo.features(top=None)
    assert "overall" not in set(features["feature"])
    for row in features.to_dict("records"):
        for orientation in ("positive", "negative", "neutral"):
            assert row[orientation] == opinions.get((row["feature"], orientation), 0)


def test_an_overlapping_export_adds_only_what_is_new(oprank):
    oprank.load(kettles(8))
    [account] = oprank.load(kettles(12)).itertuples()
    assert (account.loaded, account.duplicates, account.domain) == (4, 8, "reviews")


def test_an_edited_review_replaces_its_older_self(oprank):
    old = reviews("The lid is terrible.", review_id="RAX9QZ", author="ana", date="2024-01-05")
    new = reviews("The handle is great.", review_id="RAX9QZ", author="ana", date="2024-02-05")
    for frame in (old, new, old):
        oprank.load(frame, domain="kettles")
    assert list(oprank.features()["feature"]) == ["handle"]
    assert list(oprank.features(method="paper")["feature"]) == ["handle"]


def test_unrelated_files_start_their_own_domains(oprank, tmp_path):
    for folder, text in (("a", "The room was dirty."), ("b", "The lens is sharp.")):
        (tmp_path / folder).mkdir()
        path = tmp_path / folder / "export.csv"
        reviews("Great!", text, f"{text} Really.").to_csv(path, index=False)
        oprank.load(path)
    oprank.load(path)
    assert list(oprank.domains()["domain"]) == ["export", "export-2"]
    with refused(InputError, "domain: export, export-2. See --domain"):
        oprank.features()


def test_the_subject_decides_the_domain(oprank):
    oprank.load(reviews("The lid is terrible.", product="Brewmax"), domain="kettles")
    oprank.load(reviews("The room was dirty.", product="Seaview"), domain="hotels")
    assert list(oprank.features(subject="seaview")["feature"]) == ["room"]


def test_a_bad_file_stops_the_load_before_anything_is_written(oprank, tmp_path):
    with pytest.raises(InputError):
        oprank.load(kettles(), tmp_path / "missing.csv")
    assert oprank.domains().empty


def test_a_dry_run_needs_no_database(tmp_path):
    account = Oprank(home=tmp_path).load(kettles(), dry_run=True)
    assert list(account["loaded"]) == [12]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "moment",
    [
        ("Mining reviews", 0),
        ("Mining reviews", 4),
        *(("Finding features and points", n) for n in (35, 90)),
    ],
)
def test_an_interrupted_load_says_so_and_resumes(graph, oprank, heard, monkeypatch, moment):
    oprank.load(kettles())
    expected = graph.snapshot()
    graph.clear()

    def interrupt(task, done, total):
        if (task, done) == moment:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(batches, "_BATCH_REVIEWS", 4)
        patch.setattr(heard, "progress", interrupt)
        with pytest.raises(KeyboardInterrupt):
            oprank.load(kettles())
    stored = len(oprank.export("reviews"))
    assert "unfinished" in heard.warnings.pop()

    assert list(oprank.load(kettles())["loaded"]) == [12 - stored]
    assert graph.snapshot() == expected


def test_answers_come_from_a_fair_sample_and_leave_no_trace(graph, oprank, heard, monkeypatch):
    monkeypatch.setattr(repacking, "REVIEWS_A_PACK", 2)
    oprank.load(kettles())
    expected, keys = graph.snapshot(), list(oprank.export("reviews")["key"])
    graph.clear()
    seen = {}

    def look(task, done, total):
        if task == "Mining reviews" and done > 4:
            seen[done] = oprank.subjects()["reviews"].sum(), heard.warnings[-1]
            assert list(oprank.export("reviews")["key"]) == keys[:done]
            assert oprank.query("lid").attrs["reviews"] > 0
            assert done > 8 or "so it is from 4 of 12 reviews" in report(oprank)

    monkeypatch.setattr(batches, "_BATCH_REVIEWS", 4)
    monkeypatch.setattr(mine, "FIRST_ANSWERS", 4)
    monkeypatch.setattr(heard, "progress", look)
    oprank.load(kettles())
    assert seen[8] == seen[12]
    assert seen[8][0] == 4
    assert "from 4 of 12 reviews" in seen[8][1]
    assert graph.snapshot() == expected


def test_worker_processes_give_the_same_graph(graph, oprank, monkeypatch):
    oprank.load(kettles())
    expected = graph.snapshot()
    graph.clear()
    monkeypatch.setattr(batches, "_BATCH_REVIEWS", 2)
    oprank.load(kettles())
    assert graph.snapshot() == expected


def test_two_loads_at_once_equal_one_after_the_other(graph, oprank, neo4j_address):
    frames = kettles(8), kettles(12)[4:]
    oprank.load(*frames, domain="kettles")
    expected = graph.snapshot()
    graph.clear()

    def load(frame):
        with Oprank(uri=neo4j_address.uri, password=neo4j_address.password) as own:
            own.load(frame, domain="kettles")

    threads = [threading.Thread(target=load, args=[frame]) for frame in frames]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        assert oprank.domains()["reviews"].sum() <= 12
    assert graph.snapshot() == expected


def test_reviews_from_another_miner_are_mined_again(graph, oprank):
    oprank.load(kettles())
    expected = graph.snapshot()
    graph.run("MATCH (n:Review|Domain) SET n.miner = 'older'")
    graph.run("MATCH (o:Opinion) SET o.confidence = 0")
    oprank.refresh()
    assert graph.snapshot() == expected


def test_settings_change_the_graph_and_can_be_reset(graph, oprank, tmp_path):
    oprank.load(kettles())
    expected = graph.snapshot()
    (tmp_path / "seeds.csv").write_text("word,sign\nflimsy,negative\n")
    oprank.refresh(class_word="box", period="year", seeds=tmp_path / "seeds.csv")
    assert oprank.domains()[["class_word", "period"]].to_numpy().tolist() == [["box", "year"]]
    assert "lid" not in set(oprank.features(method="dp")["feature"])
    oprank.refresh(class_word="auto", period="auto", seeds="auto")
    assert graph.snapshot() == expected


def test_someone_elses_database_is_left_alone_unless_told(graph, oprank):
    graph.run("CREATE (:Person {name: 'theirs'})")
    before = graph.snapshot()
    with refused(StoreError, "--share-database"):
        oprank.load(kettles())
    assert graph.snapshot() == before

    oprank.load(kettles(), share_database=True)
    oprank.forget(domain="reviews")
    assert graph.values("MATCH (p:Person) RETURN p.name") == [("theirs",)]


def test_a_newer_format_is_refused_untouched(graph, oprank):
    oprank.load(kettles(4))
    graph.run("MATCH (store:OprankStore) SET store.format = store.format + 1")
    before = graph.snapshot()
    for use in (oprank.features, lambda: oprank.load(kettles()), lambda: oprank.trust("a", "b", 1)):
        with pytest.raises(StoreError, match="Upgrade oprank"):
            use()
    assert graph.snapshot() == before
