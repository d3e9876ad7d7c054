"""`digest`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, Store, Subject, Top, command_line, opened
from oprank.cli.output import show
from oprank.cli.terminal import printable, say
from oprank.records.frames import records_of

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

SURGE_STATUS = 3

# What Markdown or HTML would act on, and what chat programs would make a link or a mention of.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&!#$@]|:(?=//)|(?<=www)\.")


@app.command()
@filtered
def digest(
    context: typer.Context,
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
    top: Top = 8,
    form: Annotated[
        Literal["text", "markdown", "json", "csv"],
        typer.Option("--format", help="How to print the result."),
    ] = "text",
    fail_on_surge: Annotated[
        bool,
        typer.Option(
            "--fail-on-surge", help=f"End with status {SURGE_STATUS} if complaints have risen."
        ),
    ] = False,
    store: Store = None,
) -> None:
    """Say what changed in the latest period, or --since a day."""
    with opened(context, store) as oprank:
        found = oprank.digest(domain=domain, subject=subject, top=top, **filters)
    if form == "markdown":
        print(printable("\n".join(_markdown(found))))
    elif form == "text":
        print(printable("\n".join(_text(found))))
        where = {"domain": domain, "subject": subject, "store": store or context.obj}
        for row in records_of(found[found["change"] != "falling"].head(1)):
            asked = filters | where | {"since": found.attrs["since"]}
            say(f"To read them: {command_line('quotes', row['point'], **asked)}", style="dim")
    else:
        show(found, form)
        say(" ".join(found.attrs["summary"]), style="dim")
    if fail_on_surge and found.attrs["surge"]:
        raise typer.Exit(SURGE_STATUS)


def _text(found: pd.DataFrame) -> Iterator[str]:
    yield " ".join(found.attrs["summary"])
    for row in records_of(found):
        yield f"\n{row['sentence']}"
        if row["quote"]:
            yield f"  “{' '.join(row['quote'].split())}”"
    if closing := _closing(found):
        yield f"\n{closing}"


def _markdown(found: pd.DataFrame) -> Iterator[str]:
    yield f"## What changed in {_plain(found.attrs['subject'] or found.attrs['domain'])}\n"
    yield _plain(" ".join(found.attrs["summary"]))
    for row in records_of(found):
        yield f"\n- {_plain(row['sentence'])}"
        if row["quote"]:
            yield f"  > “{_plain(row['quote'])}”"
    if closing := _closing(found):
        yield f"\n{closing}"


def _closing(found: pd.DataFrame) -> str:
    more = found.attrs["matches"] - len(found)
    return f"{f'{more:,} more changed. ' if more else ''}{found.attrs['basis']}".strip()


def _plain(words: str) -> str:
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", " ".join(words.split()))
