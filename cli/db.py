"""`db start|stop|status`."""

import typer

from oprank.cli.options import Format, Store, opened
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


def _as_text(status: dict[str, object]) -> list[tuple[str, object]]:
    return [(name, str(value) if type(value) is int else value) for name, value in status.items()]
