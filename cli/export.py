"""`export`."""

import codecs
import io
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, TextIO

import typer

from oprank import InputError
from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, FormatName, Overwrite, Store, Subject, opened
from oprank.cli.output import show
from oprank.cli.parquet import write_parquet
from oprank.cli.terminal import printable, say
from oprank.cli.workbook import write_workbook
from oprank.records.choices import Exported
from oprank.records.files import check_is_new, private_file
from oprank.records.text_tables import write_csv, write_json, write_json_lines

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

type Parts = Iterator[pd.DataFrame]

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
        rows: Counter[str] = Counter()
        tables = {
            name: _counted(
                oprank.export_parts(name, domain=domain, subject=subject, **filters), rows, name
            )
            for name in wanted or [what or "opinions"]
        }
        first = next(iter(tables.values()))
        if output is None:
            _write_text(first, f".{form or 'csv'}", sys.stdout)
            return
        with private_file(output) as file:
            if ending == ".xlsx":
                write_workbook(tables.items(), file)
            elif ending == ".parquet":
                write_parquet(first, file)
            else:
                _write_text_file(first, f".{form}" if form else ending, file)
    say(f"Wrote {', '.join(f'{rows[name]:,} {name}' for name in tables)} to {output}.")


def _counted(parts: Parts, rows: Counter[str], name: str) -> Parts:
    for part in parts:
        rows[name] += len(part)
        yield part


def _write_text_file(parts: Parts, ending: str, file: IO[bytes]) -> None:
    # Excel needs the byte order mark to read a CSV file as UTF-8.
    if "json" not in ending and ending != ".table":
        file.write(codecs.BOM_UTF8)
    stream = io.TextIOWrapper(file, "utf-8", newline="")
    _write_text(parts, ending, stream)
    stream.detach()


def _write_text(parts: Parts, ending: str, stream: TextIO) -> None:
    import pandas as pd

    if ending == ".table":
        # The widths of its columns depend on every row.
        show(pd.concat(parts), "table", to=stream)
    elif ending == ".json":
        write_json(parts, stream)
    elif ending in (".jsonl", ".ndjson"):
        write_json_lines(parts, stream)
    else:
        delimiter = "\t" if ending == ".tsv" else ","
        write_csv(parts, stream, delimiter, clean=printable if stream.isatty() else str)
