import csv
import io
import os
import shlex
import subprocess
import sys

import openpyxl
import pytest

from stores import reviews

HOSTILE = "[red]`$x` 'q' \"d\" <script> \x1b[2J :smile:"


def test_features_and_query_have_the_documented_keys(demo, cli):
    [feature] = cli("features", "--top", 1, "--format", "json").json
    assert feature.keys() >= {
        "feature",
        "score",
        "authority",
        "frequency",
        "positive",
        "negative",
        "neutral",
    }
    [opinion] = cli("query", "combat", "--top", 1, "--explain", "--format", "json").json
    assert opinion.keys() >= {
        "id",
        "author",
        "date",
        "site",
        "sentence",
        "subject",
        "orientation",
        "feature",
        "score",
    }
    assert opinion["factors"].keys() >= {
        "ir",
        "longevity",
        "experience",
        "image",
        "reputation",
        "similarity",
        "distance",
        "shares",
    }
    assert (opinion["site"], len(opinion["date"])) == (None, len("2024-01-05"))


def test_tables_show_a_bar_and_reasons(demo, cli):
    assert "█" in cli("features").out
    assert "you trust this author" in cli("query", "combat", "--user", "mira", "--explain").out


def test_no_match_is_an_empty_list(demo, cli):
    assert cli("query", "combat", "--since", "2100", "--format", "json").json == []


def test_load_accounts_for_each_record_and_suggests_commands_that_work(oprank, cli, tmp_path):
    path = tmp_path / "my kettles.csv"
    path.write_text("author,text\nana,The lid is terrible.\nben,\nana,The lid is terrible.\n")
    outcome = cli("load", path, "--show-skipped", "--format", "json")
    [account] = outcome.json
    assert account["columns"] == {"text": "text", "author": "author"}
    assert account["loaded"] + account["duplicates"] == 2
    assert [row["line"] for row in account["skipped_rows"]] == [3]

    suggestions = outcome.err.partition("Next:")[2].splitlines()
    assert len(suggestions) == 2
    for suggestion in suggestions:
        assert "lid" in cli(*shlex.split(suggestion)[1:]).out


def test_users_text_stays_text(oprank, cli):
    text = f"=SUM(A1) The lid is terrible {HOSTILE}"
    oprank.load(reviews(text, author="@ana[b]", product=f"+{HOSTILE}"), domain=HOSTILE)
    [stored] = cli("export", "reviews", "--format", "json").json
    assert "[red]`$x` 'q' \"d\" <script>" in stored["text"]

    [row] = csv.DictReader(io.StringIO(cli("export", "reviews").out))
    assert (row["text"][:2], row["author"], row["subject"][:2]) == ("'=", "'@ana[b]", "'+")
    for command in (("query", "lid"), ("domains",), ("subjects",), ("features", "--domain", "x")):
        outcome = cli(*command)
        assert "[red]`$x`" in outcome.out + outcome.err
        assert "\x1b" not in outcome.out + outcome.err


def test_export_does_not_overwrite_unasked(demo, cli, tmp_path):
    path = tmp_path / "opinions.json"
    assert cli("export", "opinions", "-o", path).code == 0
    written = path.read_text()
    assert written.startswith("[")
    assert cli("export", "features", "-o", path).code != 0
    assert path.read_text() == written


def test_forget_shows_what_will_go_and_needs_a_yes(oprank, cli):
    oprank.load(reviews("The lid is terrible."), domain="kettles")
    refused = cli("forget", "--domain", "kettles")
    assert (refused.code, "reviews" in refused.out, len(oprank.domains())) == (1, True, 1)
    assert cli("forget", "--domain", "kettles", "--yes").code == 0
    assert oprank.domains().empty


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("why combta", "Nearest: combat"),
        ("query ???", "no words"),
        ("load missing.csv", "missing.csv"),
        ("load x.csv --column text", "ROLE=NAME"),
        ("trust mira ines 7", "from 0 to 1"),
        ("trust mira mira 1", "themselves"),
        ("judge mira combat nothing 1", "No opinion"),
        ("feature merge combat", "other than"),
        ("features --store unused", "no reviews yet"),
        ("--store unused features", "no reviews yet"),
        ("db stop", "does not run the server"),
    ],
)
def test_mistakes_get_one_clear_line(demo, cli, command, message):
    outcome = cli(*command.split())
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", {"pandas", "neo4j"}),
        ("query combat", {"spacy", "onnxruntime", "deap", "chardet"}),
    ],
)
def test_commands_import_only_what_they_need(demo, cli, command, unwanted):
    arguments = [sys.executable, "-X", "importtime", "-m", "oprank.cli", *command.split()]
    log = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted


def test_advice_names_commands_for_the_chosen_store(cli):
    assert "`oprank load --store unused`" in cli("features", "--store", "unused").err


def test_files_with_reviews_are_private_and_never_replaced_unasked(demo, cli, tmp_path):
    (tmp_path / "qrels").write_text("combat 0 an-opinion 1\n")
    evaluate = ("evaluate", "--qrels", tmp_path / "qrels")
    for number, words in enumerate(
        [("export", "reviews", "-o"), ("report",), ("db", "backup"), (*evaluate, "--write-run")]
    ):
        path = tmp_path / f"file{number}"
        path.write_text("mine")
        assert "--overwrite" in cli(*words, path).err
        assert path.read_text() == "mine"
        assert cli(*words, path, "--overwrite").code == 0
        assert path.read_bytes() != b"mine"
        assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


def test_a_workbook_is_one_and_holds_all_text_as_text(oprank, cli, tmp_path):
    text = "=SUM(A1) " + "so " * 12_000 + "good"
    oprank.load(reviews(text, date="2024-01-15", rating=4))
    assert cli("export", "reviews", "-o", tmp_path / "all.xlsx").code == 0
    header, row = openpyxl.load_workbook(tmp_path / "all.xlsx")["reviews"].rows
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert (cells["text"].value + row[-1].value, cells["text"].data_type) == (text, "s")
    assert (cells["rating"].value, cells["date"].value.day) == (4, 15)
    assert "its name says" in cli("export", "reviews", "-o", tmp_path / "all.ods").err


def test_redirected_output_is_utf_8_whatever_the_code_page(demo, cli):
    command = [sys.executable, "-m", "oprank.cli", "features"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "█" in subprocess.check_output(command, env=environment).decode()
