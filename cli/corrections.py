"""`merge|rename|hide|restore`, for features and for points."""

from typing import Annotated, Literal

import typer

from oprank.cli.options import Domain, Into, Store, opened
from oprank.cli.terminal import say

Names = Annotated[list[str], typer.Argument(help="Any of their names, each in quotation marks.")]


def add_corrections(app: typer.Typer, noun: Literal["feature", "point"], example: str) -> None:
    def correct(context: typer.Context, store: Store, *names: str, **options: str | None) -> None:
        with opened(context, store) as oprank:
            getattr(oprank, f"{noun}_{context.command.name}")(*names, **options)

    @app.command(help=f"Make {noun}s part of another: `oprank {noun} merge {example}`.")
    def merge(
        context: typer.Context,
        names: Names,
        into: Into = None,
        domain: Domain = None,
        store: Store = None,
    ) -> None:
        if into is None:
            *names, into = names
        correct(context, store, *names, into=into, domain=domain)
        say(f"Merged {', '.join(names)} into {into}.")

    @app.command(help=f"Give a {noun} another name.")
    def rename(
        context: typer.Context, name: str, new_name: str, domain: Domain = None, store: Store = None
    ) -> None:
        correct(context, store, name, new_name, domain=domain)
        say(f"Renamed {name} to {new_name}.")

    @app.command(help=f"Leave {noun}s out of the lists.")
    def hide(
        context: typer.Context, names: Names, domain: Domain = None, store: Store = None
    ) -> None:
        correct(context, store, *names, domain=domain)
        say(f"Hid {', '.join(names)}.")

    @app.command(help="Undo a merge, renaming or hiding.")
    def restore(
        context: typer.Context, names: Names, domain: Domain = None, store: Store = None
    ) -> None:
        correct(context, store, *names, domain=domain)
        say(f"Restored {', '.join(names)}.")
