"""`db start|stop|status|backup|restore`."""

from pathlib import Path
from typing import Annotated

import typer

from oprank.cli.options import Format, Overwrite, Store, opened
from oprank.cli.output import grid, show
from oprank.cli.terminal import say

app = typer.Typer(help="Control the store and its local Neo4j server.", no_args_is_help=True)


@app.command()
def start(context: typer.Context, store: Store = None) -> None:
    """Start the local server. Other commands do so when they need it."""
    with opened(context, store) as oprank:
        oprank.db_start()
        say(f"Neo4j is running at {oprank.db_status()['bolt_uri'].iloc[0]}.")


@app.command()
def stop(context: typer.Context, store: Store = None) -> None:
    """Stop the local server."""
    with opened(context, store) as oprank:
        say("Stopped Neo4j." if oprank.db_stop() else "Neo4j was not running.")


@app.command()
def status(context: typer.Context, form: Format = "table", store: Store = None) -> None:
    """Show whether the server runs, and where."""
    with opened(context, store) as oprank:
        show(oprank.db_status(), form, lambda records: grid(("", ""), _as_text(records[0])))


@app.command()
def backup(
    context: typer.Context,
    file: Path,
    overwrite: Overwrite = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Write the whole store, with all that people entered, to one file."""
    with opened(context, store) as oprank:
        show(oprank.db_backup(file, overwrite=overwrite), form)


@app.command()
def restore(
    context: typer.Context,
    file: Path,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace all that the store holds.")
    ] = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Fill an empty store, local or not, from a backup."""
    with opened(context, store) as oprank:
        show(oprank.db_restore(file, overwrite=overwrite), form)


def _as_text(status: dict[str, object]) -> list[tuple[str, object]]:
    return [(name, str(value) if type(value) is int else value) for name, value in status.items()]
