"""`mcp`."""

from importlib.util import find_spec

import typer

from oprank import InputError
from oprank.cli.options import Store, opened

app = typer.Typer()


@app.command()
def mcp(context: typer.Context, store: Store = None) -> None:
    """Let an assistant read the store, by the Model Context Protocol on standard input."""
    with opened(context, store) as oprank:
        if find_spec("mcp") is None:
            raise InputError("This needs the extra oprank[mcp]. Install oprank again with it.")
        from oprank.cli.assistant import server_for

        server_for(oprank).run()
