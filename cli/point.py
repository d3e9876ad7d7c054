"""`point add|remove|merge|rename|hide|restore`."""

from typing import Annotated

import typer

from oprank.cli.corrections import Names, add_corrections
from oprank.cli.options import Domain, Store, command_line, opened
from oprank.cli.terminal import say

app = typer.Typer(help="Add or correct points. Your changes outlive reloads.", no_args_is_help=True)


@app.command()
def add(
    context: typer.Context,
    name: str,
    examples: Annotated[
        list[str] | None, typer.Argument(help="A few words or sentences that make this point.")
    ] = None,
    domain: Domain = None,
    store: Store = None,
) -> None:
    """Define a point of your own: `oprank point add lag "it stutters" "low frame rate"`."""
    with opened(context, store) as oprank:
        oprank.point_add(name, *examples or (), domain=domain)
    check = command_line("quotes", name, domain=domain, store=store or context.obj)
    say(f"Added {name}. To check what it takes: {check}")


@app.command()
def remove(
    context: typer.Context, names: Names, domain: Domain = None, store: Store = None
) -> None:
    """Take away points of your own."""
    with opened(context, store) as oprank:
        oprank.point_remove(*names, domain=domain)
    say(f"Removed {', '.join(names)}.")


add_corrections(app, "point", '"too slow" "takes ages"')
