"""`export`."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, TextIO

import typer

from oprank import InputError
from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, FormatName, Overwrite, Store, Subject, opened
from oprank.cli.output import show
from oprank.cli.parquet import write_parquet
from oprank.cli.terminal import say
from oprank.cli.workbook import write_workbook
from oprank.records.choices import Exported
from oprank.records.files import check_is_new, private_file
from oprank.records.text_tables import write_csv, write_json, write_json_lines

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

_TEXT_WRITERS: dict[str, Callable[[pd.DataFrame, TextIO], None]] = {
    ".csv": write_csv,
    ".tsv": partial(write_csv, delimiter="\t"),
    ".json": write_json,
    ".jsonl": write_json_lines,
    ".ndjson": write_json_lines,
}
_NOT_WRITTEN = (".xls", ".xlsm", ".ods", ".gz", ".bz2", ".xz", ".zip", ".pdf", ".html", ".feather")
_WORKBOOKS: dict[Exported | None, list[Exported]] = {
    None: ["points", "features", "opinions"],
    "opinions": ["opinions", "points", "features"],
}


@app.command()
@filtered
def export(
    context: typer.Context,
    what: Annotated[Exported | None, typer.Argument(help="Opinions, unless you say.")] = None,
    domain: Domain = None,
    subject: Subject = None,
    *,
    filters: Filters,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A new .csv, .tsv, .json, .jsonl, .xlsx or .parquet; else standard output.",
        ),
    ] = None,
    form: Annotated[
        FormatName | None, typer.Option("--format", help="csv, unless FILE's ending says.")
    ] = None,
    overwrite: Overwrite = False,
    store: Store = None,
) -> None:
    """Write out all opinions, points, features or reviews."""
    ending = output.suffix.lower() if output else ""
    wanted = _WORKBOOKS.get(what) if ending == ".xlsx" else None
    with opened(context, store) as oprank:
        if output:
            check_is_new(output, overwrite=overwrite)
        if ending in _NOT_WRITTEN or (ending in (".xlsx", ".parquet") and form):
            raise InputError(
                f"{output} would not be what its name says. "
                "Use .csv, .tsv, .json, .jsonl, .xlsx or .parquet."
            )
        tables = {
            name: oprank.export(name, domain=domain, subject=subject, **filters)
            for name in wanted or [what or "opinions"]
        }
    first = next(iter(tables.values()))
    if output is None:
        show(first, form or "csv")
        return
    with private_file(output) as file:
        if ending == ".xlsx":
            write_workbook(tables.items(), file)
        elif ending == ".parquet":
            write_parquet(first, file)
        else:
            _write_text(first, f".{form}" if form else ending, file)
    say(f"Wrote {', '.join(f'{len(rows):,} {name}' for name, rows in tables.items())} to {output}.")


def _write_text(rows: pd.DataFrame, ending: str, file: IO[bytes]) -> None:
    # Excel needs the byte order mark to read a CSV file as UTF-8.
    encoding = "utf-8" if "json" in ending or ending == ".table" else "utf-8-sig"
    stream = io.TextIOWrapper(file, encoding, newline="")
    if ending == ".table":
        show(rows, "table", to=stream)
    else:
        _TEXT_WRITERS.get(ending, write_csv)(rows, stream)
    stream.detach()
