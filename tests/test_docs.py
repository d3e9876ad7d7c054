"""The manual names every command and option, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from oprank import Oprank
from oprank.cli.main import app
from oprank.web import json_api

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
# After a page that has only these, the next can use the same store.
READING = {*json_api.READS, "report", "cookbook"} - {"point", "query"}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def examples(page):
    """Those that control a server, or wait for a visitor, have tests of their own."""
    lines = (
        line.removeprefix("uv run ") for block in blocks(page, "sh") for line in block.splitlines()
    )
    return [
        shlex.split(line.replace(" --store demo", ""), comments=True)[1:]
        for line in lines
        if line.startswith("oprank ") and not re.match("oprank (db st|demo|serve|browse)", line)
    ]


def commands(group, name="oprank"):
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def test_every_command_and_option_is_in_the_manual():
    manual = text_of("commands.md")
    for name, command in commands(typer.main.get_command(app)):
        assert command.help
        assert re.search(rf"`{name}[` ]", manual), name
        for option in command.params:
            spellings = [
                word for word in option.opts + option.secondary_opts if word.startswith("--")
            ]
            assert not spellings or any(f"`{word}" in manual for word in spellings), spellings


def test_every_command_is_a_method_or_is_said_not_to_be():
    names = [name.split(maxsplit=1)[1] for name, _ in commands(typer.main.get_command(app))]
    others = {name for name in names if not hasattr(Oprank, name.replace(" ", "_"))}
    assert others == {"mcp", "serve", "report"}
    assert all(f"`{name}`" in text_of("python.md") for name in others)


def test_every_json_route_is_in_the_manual():
    assert set(json_api.READS + json_api.WRITES) <= set(re.findall(r"`(\w+)`", text_of("web.md")))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page) or blocks(page, "python")]
)
def test_examples_run(graph, demo, cli, page, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    shutil.copy("games.csv", "reviews.csv")
    graph.holds_demo = not blocks(page, "python") and {w[0] for w in examples(page)} <= READING
    for words in examples(page):
        outcome = cli(*words)
        assert outcome.code == 0, (words, outcome.err)
    for block in blocks(page, "python"):
        exec(block, {})


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / (target or page)
        assert path.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [found.lower().replace(" ", "-") for found in headings]
