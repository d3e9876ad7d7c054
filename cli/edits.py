"""`edits`, `undo` and `opinion correct`."""

from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.options import Domain, Format, Store, command_line, opened
from oprank.cli.output import grid, show
from oprank.cli.terminal import say
from oprank.records.choices import Orientation
from oprank.records.frames import Record

if TYPE_CHECKING:
    from rich.table import Table

app = typer.Typer()
opinions = typer.Typer(help="Correct one opinion. It outlives reloads.", no_args_is_help=True)


@app.command()
def edits(
    context: typer.Context, domain: Domain = None, form: Format = "table", store: Store = None
) -> None:
    """List every change that you made to features, points and opinions, with its undo."""
    with opened(context, store) as oprank:
        found = oprank.edits(domain=domain)
    found["undo"] = [command_line("undo", one, store=store or context.obj) for one in found["id"]]
    if len(found) or form != "table":
        show(found, form, _edits_table)
    else:
        say("Nothing has been edited.")


@app.command()
def undo(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(help="As `edits` lists them.")],
    store: Store = None,
) -> None:
    """Take back edits, and leave all others as they are."""
    with opened(context, store) as oprank:
        oprank.undo(*ids)


@opinions.command()
def correct(
    context: typer.Context,
    opinion: Annotated[str, typer.Argument(help="Its id, as `quotes` and `query` show it.")],
    orientation: Annotated[
        Orientation | None, typer.Option(case_sensitive=False, help="What it really is.")
    ] = None,
    feature: Annotated[
        str | None, typer.Option(metavar="NAME", help="What it is really about.")
    ] = None,
    point: Annotated[
        str | None, typer.Option(metavar="NAME", help="The point that it makes, or none.")
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="It is no opinion at all.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to what was mined.")] = False,
    store: Store = None,
) -> None:
    """Change or drop one opinion. Every count follows."""
    with opened(context, store) as oprank:
        oprank.opinion_correct(
            opinion, orientation=orientation, feature=feature, point=point, drop=drop, undo=undo
        )
    back = command_line("opinion", "correct", opinion, "--undo", store=store or context.obj)
    say("It is as it was mined." if undo else f"Corrected. To take that back: {back}")


def _edits_table(records: list[Record]) -> Table:
    has_several = len({row["domain"] for row in records}) > 1
    rows = (
        (
            f"{row['domain']}: " * has_several
            + row["description"]
            + ("" if row["applies"] else " (that opinion is not in the review now)"),
            row["undo"],
        )
        for row in records
    )
    table = grid(("edit", "to undo it"), rows)
    table.columns[1].no_wrap = True
    return table
