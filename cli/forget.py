"""`forget`."""

import sys
from typing import Annotated

import typer

from oprank import InputError
from oprank.cli.options import Format, Store, opened
from oprank.cli.output import draw, grid, show
from oprank.cli.terminal import say
from oprank.records.frames import Record

app = typer.Typer()


@app.command()
def forget(
    context: typer.Context,
    person: Annotated[str | None, typer.Option(metavar="ID", help="A person, everywhere.")] = None,
    subject: Annotated[str | None, typer.Option(metavar="NAME", help="A product.")] = None,
    domain: Annotated[
        str | None, typer.Option(metavar="NAME", help="A whole domain, or where the subject is.")
    ] = None,
    review: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Only this one of the person's reviews.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Remove a person, subject or domain, with all that was derived from it."""
    with opened(context, store) as oprank:
        found = oprank.forget(
            person=person, subject=subject, domain=domain, reviews=review, dry_run=True
        )
        if namesakes := found.attrs["namesakes"]:
            rows = ((number, *row.values()) for number, row in enumerate(namesakes, start=1))
            draw(grid(("", *namesakes[0]), rows), sys.stderr)
        show(found, form)
        if not yes and not sys.stdin.isatty():
            raise InputError("Nothing was removed. To remove the above, add --yes.")
        if not yes and namesakes:
            review = _picked(namesakes)
        elif not yes:
            typer.confirm("Remove all this for good?", abort=True, err=True)
        oprank.forget(person=person, subject=subject, domain=domain, reviews=review)
    say("Removed.")


def _picked(namesakes: list[Record]) -> list[str] | None:
    """The keys of the chosen reviews, or None for the whole person."""
    keys = {str(number): row["key"] for number, row in enumerate(namesakes, start=1)}
    answer = typer.prompt("Remove which for good? Type their numbers, or all", err=True)
    numbers = answer.lower().replace(",", " ").split()
    if numbers == ["all"]:
        return None
    if not numbers or not keys.keys() >= set(numbers):
        raise InputError(f"Nothing was removed. The numbers are 1 to {len(keys)}.")
    return [keys[number] for number in numbers]
