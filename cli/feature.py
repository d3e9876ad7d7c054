"""`feature merge|rename|hide|restore`."""

from typing import Annotated

import typer

from oprank.cli.options import Domain, Into, Store, opened
from oprank.cli.terminal import say

app = typer.Typer(help="Correct the features. Your changes outlive reloads.", no_args_is_help=True)

Names = Annotated[list[str], typer.Argument(help="Features, by any of their names.")]


@app.command()
def merge(
    context: typer.Context,
    names: Names,
    into: Into = None,
    domain: Domain = None,
    store: Store = None,
) -> None:
    """Make features part of another: `oprank feature merge tunes music`."""
    if into is None:
        *names, into = names
    with opened(context, store) as oprank:
        oprank.feature_merge(*names, into=into, domain=domain)
    say(f"Merged {', '.join(names)} into {into}.")


@app.command()
def rename(
    context: typer.Context, name: str, new_name: str, domain: Domain = None, store: Store = None
) -> None:
    """Give a feature another name."""
    with opened(context, store) as oprank:
        oprank.feature_rename(name, new_name, domain=domain)
    say(f"Renamed {name} to {new_name}.")


@app.command()
def hide(context: typer.Context, names: Names, domain: Domain = None, store: Store = None) -> None:
    """Leave features out of the lists."""
    with opened(context, store) as oprank:
        oprank.feature_hide(*names, domain=domain)
    say(f"Hid {', '.join(names)}.")


@app.command()
def restore(
    context: typer.Context, names: Names, domain: Domain = None, store: Store = None
) -> None:
    """Undo a merge, renaming or hiding: yours, or oprank's own."""
    with opened(context, store) as oprank:
        oprank.feature_restore(*names, domain=domain)
    say(f"Restored {', '.join(names)}.")
