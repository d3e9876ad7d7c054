"""`load` and `refresh`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oprank import InputError
from oprank.cli.options import Cluster, Domain, Format, Store, command_line, opened
from oprank.cli.output import grid, show, text
from oprank.cli.points import summarise
from oprank.cli.terminal import say
from oprank.records.choices import FileKind, PeriodSetting
from oprank.records.frames import Record
from oprank.records.summary import shares_of

if TYPE_CHECKING:
    from rich.console import RenderableType

app = typer.Typer()

_PROBLEMS_SHOWN = 8


@app.command()
def load(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(help="Files or folders; - is standard input.")],
    kind: Annotated[
        FileKind,
        typer.Option(help="What the files hold."),
    ] = "reviews",
    domain: Annotated[
        str | None, typer.Option(metavar="NAME", help="The class of product, new or existing.")
    ] = None,
    subject: Annotated[
        str | None, typer.Option(metavar="NAME", help="The product that the reviews are about.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="ROLE=NAME", help="Choose a column yourself.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="SITE", help="Keeps people from different sites apart.")
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    year_first: Annotated[
        bool, typer.Option("--year-first", help="Read 24/03/05 as in 2024.")
    ] = False,
    rating_scale: Annotated[
        str | None, typer.Option(metavar="TOP", help="The best rating, such as 10, or thumbs.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of text files, such as cp1251.")
    ] = None,
    field: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Keep this column, though it looks personal."),
    ] = None,
    leave_out: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Do not keep this one as a field.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", help="Load a fair N of the reviews; a later load adds the rest."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show how the files would be read.")
    ] = False,
    show_skipped: Annotated[
        bool, typer.Option("--show-skipped", help="List each skipped row's line and reason.")
    ] = False,
    cluster: Cluster = None,
    share_database: Annotated[
        bool, typer.Option("--share-database", help="Write to a database that holds other data.")
    ] = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Find the opinions, points and features in files of reviews, and store them."""
    with opened(context, store) as oprank:
        account = oprank.load(
            *files,
            kind=kind,
            domain=domain,
            subject=subject,
            columns=dict(map(_role_and_name, column or ())),
            source=source,
            day_first=day_first,
            year_first=year_first,
            rating_scale=rating_scale,
            encoding=encoding,
            fields=field or (),
            leave_out=leave_out or (),
            sample=sample,
            dry_run=dry_run,
            cluster=cluster,
            share_database=share_database,
        )
        show(account if show_skipped else account.drop(columns="skipped_rows"), form, _accounts)
        if dry_run:
            say("Nothing was stored.", style="dim")
        elif kind == "reviews" and len(loaded_into := account["domain"].dropna()):
            name = loaded_into.iloc[-1]
            where = {"domain": name, "store": store or context.obj}
            if form == "table" and summarise(oprank, shares_of(_PROBLEMS_SHOWN), domain=name):
                say(f"\nNext: {command_line('points', **where)}")
                say(f"      {command_line('priorities', **where)}")
            else:
                say(f"Next: {command_line('features', **where)}")
                for feature in oprank.features(domain=name, top=1)["feature"]:
                    say(f"      {command_line('query', feature, **where)}")


@app.command()
def refresh(
    context: typer.Context,
    domain: Domain = None,
    class_word: Annotated[
        str | None, typer.Option(metavar="NOUN", help="What the products are, or auto.")
    ] = None,
    period: Annotated[
        PeriodSetting | None,
        typer.Option(help="The step of time for longevity."),
    ] = None,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Seed opinion words, or auto.")
    ] = None,
    cluster: Cluster = None,
    store: Store = None,
) -> None:
    """Change a domain's settings, and bring it up to date from the stored reviews."""
    with opened(context, store) as oprank:
        oprank.refresh(
            domain=domain,
            class_word=class_word,
            period=period,
            seeds=seeds and str(seeds),
            cluster=cluster,
        )
    say("The domain is up to date.")


def _role_and_name(choice: str) -> tuple[str, str]:
    role, equals, name = choice.partition("=")
    if not equals:
        raise InputError(f"Write --column as ROLE=NAME, such as text=Comment, not {choice!r}.")
    return role.strip().lower(), name


def _accounts(records: list[Record]) -> RenderableType:
    from rich.console import Group

    parts: list[RenderableType] = []
    for row in records:
        skipped = sum(row["skipped"].values())
        into = f" into {row['domain']}" if row["domain"] else ""
        reasons = f" ({text(row['skipped'])})" if skipped else ""
        updated = f" ({row['updated']:,} updated)" if row["updated"] else ""
        unused = [name for name in row["unused"] if name not in row["fields"]]
        others = {"fields": row["fields"], "unused": unused}
        parts += [
            text(row["file"], "bold"),
            text(f"  columns: {', '.join(map('='.join, row['columns'].items()))}"),
            *(text(f"  {title}: {', '.join(names)}") for title, names in others.items() if names),
            text(
                f"  {row['records']:,} records: {row['loaded']:,} loaded{into}{updated}, "
                f"{row['duplicates']:,} duplicates, {skipped:,} skipped{reasons}"
            ),
        ]
        if row.get("skipped_rows"):
            parts.append(grid(("line", "reason"), map(dict.values, row["skipped_rows"])))
    return Group(*parts)
