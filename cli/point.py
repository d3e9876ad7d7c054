"""`point add|remove|merge|rename|hide|restore`."""

from typing import Annotated

import typer

from oprank.cli.options import Domain, Into, Store, command_line, opened
from oprank.cli.terminal import say

app = typer.Typer(help="Add or correct points. Your changes outlive reloads.", no_args_is_help=True)

Names = Annotated[list[str], typer.Argument(help="Points, each in quotation marks.")]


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


@app.command()
def merge(
    context: typer.Context,
    names: Names,
    into: Into = None,
    domain: Domain = None,
    store: Store = None,
) -> None:
    """Make points part of another."""
    if into is None:
        *names, into = names
    with opened(context, store) as oprank:
        oprank.point_merge(*names, into=into, domain=domain)
    say(f"Merged {', '.join(names)} into {into}.")


@app.command()
def rename(
    context: typer.Context, name: str, new_name: str, domain: Domain = None, store: Store = None
) -> None:
    """Give a point another name."""
    with opened(context, store) as oprank:
        oprank.point_rename(name, new_name, domain=domain)
    say(f"Renamed {name} to {new_name}.")


@app.command()
def hide(context: typer.Context, names: Names, domain: Domain = None, store: Store = None) -> None:
    """Leave points out of the lists."""
    with opened(context, store) as oprank:
        oprank.point_hide(*names, domain=domain)
    say(f"Hid {', '.join(names)}.")


@app.command()
def restore(
    context: typer.Context, names: Names, domain: Domain = None, store: Store = None
) -> None:
    """Undo a merge, renaming or hiding."""
    with opened(context, store) as oprank:
        oprank.point_restore(*names, domain=domain)
    say(f"Restored {', '.join(names)}.")
