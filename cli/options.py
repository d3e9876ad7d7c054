"""The options that many commands share, and the store that they select."""

import gc
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from oprank import OprankError
from oprank.cli.advice import with_flags
from oprank.records.choices import Counted

if TYPE_CHECKING:
    from oprank import Oprank

FormatName = Literal["table", "json", "csv"]

Store = Annotated[
    str | None, typer.Option(metavar="NAME", help="Another local store than the default one.")
]
Domain = Annotated[
    str | None, typer.Option(metavar="NAME", help="The class of product, if there are several.")
]
Subject = Annotated[str | None, typer.Option(metavar="NAME", help="Only this product.")]
Top = Annotated[int, typer.Option(metavar="N", min=0, help="How many to list; 0 lists all.")]
Format = Annotated[FormatName, typer.Option("--format", help="How to print the result.")]
Of = Annotated[Counted, typer.Option(help="What to count reviews by.")]
Into = Annotated[
    str | None, typer.Option(metavar="NAME", help="The one that stays; else the last named.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Mine on this Dask scheduler's workers.")
]


@contextmanager
def opened(context: typer.Context, store: str | None) -> Iterator[Oprank]:
    """`--store` may come before the command's name or after it."""
    # The libraries' objects live as long as the command, so collecting among them only takes time.
    gc.disable()
    from oprank import Oprank
    from oprank.cli.terminal import TerminalReporter

    gc.freeze()
    gc.enable()

    store = store or context.obj
    try:
        with TerminalReporter(store) as reporter, Oprank(store, reporter=reporter) as oprank:
            yield oprank
    except OprankError as error:
        raise OprankError(with_flags(error.advice, store)) from error


def command_line(*words: str, **options: str | Sequence[str] | None) -> str:
    """A command that is safe to paste into a shell, whatever the names in it."""
    named = (
        part
        for name, values in options.items()
        for value in ([values] if isinstance(values, str) else values or ())
        if value
        for part in ([f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value])
    )
    return shlex.join(["oprank", *words, *named])
