"""The `oprank` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from oprank import OprankError
from oprank.cli import (
    analysis,
    db,
    demo,
    digest,
    edits,
    exploring,
    export,
    feature,
    feedback,
    forget,
    learning,
    listing,
    loading,
    mcp,
    point,
    points,
    query,
    web,
)
from oprank.cli.options import Store
from oprank.cli.terminal import say

app = typer.Typer(
    help="Count what reviews complain of, ask for and praise, and rank them for each reader.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Plain help starts in half the time.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    *(demo, loading, points, digest, analysis, query, listing, export, edits),
    *(feedback, learning, web, mcp, exploring, forget),
):
    app.add_typer(module.app)
app.add_typer(point.app, name="point")
app.add_typer(feature.app, name="feature")
app.add_typer(edits.opinions, name="opinion")
app.add_typer(db.app, name="db")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"oprank {version('oprank')}")
        raise typer.Exit


@app.callback()
def common_options(
    context: typer.Context,
    store: Store = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    context.obj = store


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # On Windows a file or a pipe would get a code page, which holds few of reviews' characters.
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="oprank")
    except (OprankError, OSError) as error:
        say(f"Error: {error}", style="red")
        sys.exit(1)
