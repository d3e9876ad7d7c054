"""Fields, filters, the digest and exports, on one store of model-written reviews."""

import asyncio
import json
import os
import sys
from datetime import date, timedelta

import openpyxl
import pandas as pd
import pytest
from mcp import Client, StdioServerParameters

from oprank import InputError, Oprank, UnknownNameError
from oprank.cli import workbook
from oprank.graph import exports

CRASHES = ["It crashes on startup.", "The app keeps crashing.", "It crashes when I open it."]
OTHERS = ["The maps are very clear.", "There are too many ads.", "Please add a dark mode."]


def rows():
    """Three reviews a day. In the last week, version 9.10 crashes on tablets."""
    for number in range(105):
        day, is_last_week = date(2024, 4, 1) + timedelta(number // 3), number >= 84
        crashes = is_last_week and number % 3 < 2
        yield {
            "id": f"review-{number:04}",
            "product": "Trailmap" if number % 7 else "Trailmap Lite",
            "text": CRASHES[number % 3 if number % 2 else 2] if crashes else OTHERS[number % 3],
            "rating": 1 if crashes else (5, 3, 4)[number % 3],
            "date": day.isoformat(),
            "version": "9.10" if is_last_week else ("9.2", "9.9")[number >= 42],
            "device": ("tablet", "Tablet", "phone")[number % 3],
            "kind": "=1+1",
            "email": f"p{number}@example.org",
        }


@pytest.fixture(scope="module")
def app(graph, neo4j_address):
    graph.clear()
    uri, name, password = neo4j_address.uri, neo4j_address.username, neo4j_address.password
    with Oprank(uri=uri, username=name, password=password) as oprank:
        table = pd.DataFrame(rows())
        oprank.load(table.iloc[:, :5], domain="apps")
        [account] = oprank.load(table).itertuples()
        assert (account.updated, account.fields) == (105, ["version", "device", "kind"])
        assert oprank.load(table.iloc[:, :6])["duplicates"][0] == 105
        yield oprank


def test_fields_are_listed_and_personal_ones_are_nowhere(app, graph, cli):
    table = app.fields().set_index("field")
    assert list(table.loc["version", "value"]) == ["9.2", "9.9", "9.10"]
    assert list(table.loc["device", "reviews"]) == [35, 70]
    assert "example.org" not in str(graph.snapshot())
    assert graph.values("MATCH (r:Review {field_version: '9.10'}) RETURN count(r)") == [(21,)]
    assert "9.10" in cli("fields", "vers").out


@pytest.mark.parametrize(
    ("filters", "meant"),
    [
        ({"where": "Version>=9.9"}, "version != '9.2'"),
        ({"where": {"device": "TABLET", "version": ["9.2", "9.10"]}}, "tablet & version != '9.9'"),
        ({"rating": "1-3", "since": "2024-04-20"}, "rating <= 3 & date >= '2024-04-20'"),
        ({"rating": [4, 5], "until": "2024-04", "subject": "lite"}, "rating > 3 & lite & in_april"),
        ({"rating": 2}, "rating == 2"),
    ],
)
def test_every_count_follows_the_filters(app, filters, meant):
    def chosen(table):
        flags = {
            "tablet": table["device"] != "phone",
            "lite": table["subject"] == "Trailmap Lite",
            "in_april": table["date"].dt.month == 4,
        }
        return table[table.assign(**flags).eval(meant)]

    def counts(table, key, column="reviews"):
        return dict(zip(table[key], table[column], strict=True))

    opinions, reviews = chosen(app.export("opinions")), chosen(app.export("reviews"))
    assert list(app.export("opinions", **filters)["id"]) == list(opinions["id"])
    assert list(app.export("reviews", **filters)["key"]) == list(reviews["key"])
    by_point = dict(opinions.groupby("point")["review_key"].nunique())
    points = app.points(**filters)
    assert (counts(points, "point"), points.attrs["total"]) == (by_point, len(reviews))
    for point, count in by_point.items():
        assert app.quotes(point, **filters).attrs["matches"] == count
        assert app.trend(point, **filters)["reviews"].sum() == count
    assert counts(app.priorities(**filters), "point").items() <= by_point.items()
    on_features = opinions[opinions["feature"] != "overall"]
    by_feature = dict(on_features.groupby("feature")["review_key"].nunique())
    assert counts(app.features(**filters), "feature") == by_feature
    assert counts(app.verdicts(**filters), "feature") == by_feature
    assert app.query("maps", **filters).attrs["reviews"] == by_feature.get("maps", 0)
    assert app.query(**filters).attrs["matches"] == len(opinions)
    assert app.trend(period="week", **filters)["total"].sum() == len(reviews)
    assert set(app.rest(after=1, top=None, **filters)["review_key"]) <= set(reviews["key"])
    assert app.why("maps", **filters)["reviews"].sum() <= 2 * by_feature.get("maps", 0)
    for table in (app.fields, app.digest, app.trend):
        table(**filters)


def test_mistakes_name_what_there_is(app):
    for filters, match in (
        ({"where": "colour=red"}, "No field called 'colour'"),
        ({"where": "version=8"}, r"Nearest: 9\."),
        ({"where": "version"}, "FIELD=VALUE"),
        ({"rating": "0-10"}, "from 1 to 5"),
        ({"subject": "trail"}, "Nearest: Trailmap, Trailmap Lite"),
    ):
        with pytest.raises(InputError, match=match):
            app.points(**filters)
    with pytest.raises(UnknownNameError):
        app.forget(subject="lite")


def test_segments_are_set_side_by_side(app, cli):
    table = app.compare(by="version")
    assert table.attrs["segments"] == ["9.2", "9.9", "9.10"]
    crash = table[table["point"].str.contains("crash")]
    assert list(crash["mark"]) == ["better", "better", "worse"]
    for row in table.itertuples():
        where = table.attrs["conditions"][row.segment]
        assert app.quotes(row.point, where=where).attrs["matches"] == row.reviews
    assert app.segments(crash["point"].iloc[0])["where"][0] == ["version=9.10"]
    shown = cli("compare", "9.10", "9.9", "--by", "version", "--where", "device=tablet")
    assert "--where device=tablet --where version=9.10" in shown.err
    assert cli("compare", "--by", "device", "--of", "features", "--format", "json").json


def test_the_digest_tells_of_a_surge_and_only_then(app, cli):
    surge = cli("digest", "--since", "2024-04-29", "--format", "json", "--fail-on-surge")
    row = json.loads(surge.out)[0]
    assert surge.code == 3
    assert (row["change"], row["kind"], row["recent"], row["earlier"]) == ("new", "problem", 14, 0)
    assert row["quote"] in CRASHES
    assert "14 of 21 reviews (67%), against none earlier" in row["sentence"]
    assert "21 reviews, against 21 in the 7 days before" in surge.err
    assert "67% give one or two, against 0%: a clear rise" in surge.err
    assert "\n- New problem: " in cli("digest", "--format", "markdown").out
    assert "14 have version 9.10" in cli("digest", "--where", "device=tablet").out

    calm = cli("digest", "--until", "2024-04-28", "--fail-on-surge")
    assert calm.code == 0
    assert "Nothing clear changed" in " ".join(calm.out.split())


def test_a_trend_has_weeks_ratings_and_a_beginning(app, cli):
    weeks = app.trend(period="week")
    assert (list(weeks["total"]), list(weeks["low_rated"])) == ([21] * 5, [0, 0, 0, 0, 14])
    changes = app.trend()
    assert (changes["mark"][0], changes["began"][0]) == ("worse", "2024-04-29")
    assert (changes.attrs["low_ratings"], changes.attrs["began"]) == ("rising", "2024-04-29")
    assert "changed around 29 April 2024" in cli("trend", "keeps crashing").err


def test_exports_are_what_their_names_say(app, cli, tmp_path):
    for name in ("all.xlsx", "a.parquet", "a.tsv", "a.jsonl"):
        assert cli("export", "-o", tmp_path / name, "--rating", "1-4").code == 0
    expected = app.export("opinions", rating="1-4")
    assert set(expected["kind (field)"]) == {"=1+1"}
    book = openpyxl.load_workbook(tmp_path / "all.xlsx")
    assert book.sheetnames == ["points", "features", "opinions"]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    for table in (
        pd.read_excel(tmp_path / "all.xlsx", "opinions", dtype={"version": str}),
        pd.read_parquet(tmp_path / "a.parquet"),
        pd.read_csv(tmp_path / "a.tsv", sep="\t", dtype={"version": str}),
        pd.read_json(tmp_path / "a.jsonl", lines=True, dtype={"version": str}),
    ):
        for column in ("sentence", "rating", "version"):
            assert list(table[column]) == list(expected[column])
        assert list(pd.to_datetime(table["date"])) == list(expected["date"])
    for what in ("points", "features", "reviews"):
        assert cli("export", what, "-o", tmp_path / f"{what}.parquet", "--rating", "2").code == 0


def test_the_size_of_its_parts_never_changes_an_export(app, cli, tmp_path, monkeypatch):
    def exported():
        for name in ("a.csv", "a.json", "a.parquet", "a.xlsx"):
            options = ("-o", tmp_path / name, "--overwrite", "--rating", "1")
            assert cli("export", "reviews", *options).code == 0
        sheets = pd.read_excel(tmp_path / "a.xlsx", None, dtype=object, engine="openpyxl")
        frames = [
            app.export("opinions", rating="1"),
            pd.read_parquet(tmp_path / "a.parquet"),
            pd.concat(sheets.values(), ignore_index=True),
        ]
        return [(tmp_path / name).read_bytes() for name in ("a.csv", "a.json")], frames

    texts, frames = exported()
    monkeypatch.setattr(exports, "_KEYS_A_QUERY", 60)
    monkeypatch.setattr(exports, "_CHARACTERS_A_BATCH", 2_000)
    monkeypatch.setattr(workbook, "_ROWS_A_SHEET", 7)
    assert [*map(len, app.export_parts("reviews", rating="1"))] == [7, 7]
    in_parts = exported()
    assert in_parts[0] == texts
    for one, other in zip(in_parts[1], frames, strict=True):
        pd.testing.assert_frame_equal(one, other)


def test_an_export_of_nothing_has_its_columns(app):
    [part] = app.export_parts("opinions", until="1990-01-01")
    pd.testing.assert_frame_equal(part, app.export("opinions")[:0])


def test_an_assistant_reads_and_changes_nothing(app, graph, cli):
    before = graph.snapshot()
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "oprank.cli", "mcp"], env=dict(os.environ)
    )

    async def converse():
        async with Client(command) as client:

            async def ask(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            tools = (await client.list_tools()).tools
            assert all(tool.annotations.read_only_hint for tool in tools)
            [point] = (await ask("points", kind="problem", where=["version=9.10"], top=1))["rows"]
            quotes = await ask("quotes", name=point["point"], top=2)
            assert (quotes["matches"], len(quotes["rows"])) == (point["reviews"], 2)
            quote = quotes["rows"][0]
            review = await ask("review", review_key=quote["review_key"])
            assert (review["id"], review["text"]) == (quote["review"], quote["sentence"])
            assert (await ask("search", text="maps"))["rows"][0]["review_key"]
            assert (await ask("digest"))["rows"][0]["point"] == point["point"]
            assert (await ask("compare", by="version"))["rows"][0]["segment"] == "9.2"
            assert (await ask("compare", names=["Trailmap", "lite"]))["rows"]
            for tool in ("domains", "subjects", "fields", "trend"):
                assert (await ask(tool))["rows"]
            assert (await client.call_tool("points", {"top": 5_000})).is_error
            wrong = await client.call_tool("points", {"where": ["colour=red"]})
            assert "No field called" in wrong.content[0].text

    asyncio.run(converse())
    assert graph.snapshot() == before
