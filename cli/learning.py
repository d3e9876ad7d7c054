"""`tune` and `evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oprank.cli.options import Domain, Format, Overwrite, Store, opened
from oprank.cli.output import grid, show
from oprank.cli.terminal import say
from oprank.records.choices import Metric
from oprank.records.frames import Record

if TYPE_CHECKING:
    from rich.table import Table

app = typer.Typer()


@app.command()
def tune(
    context: typer.Context,
    domain: Domain = None,
    metric: Annotated[
        Metric,
        typer.Option(case_sensitive=False, help="What to maximise."),
    ] = "ndcg@10",
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the function before.")] = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Learn a better ranking function from judgements or helpful votes."""
    with opened(context, store) as oprank:
        result = oprank.tune(domain=domain, metric=metric, seed=seed, undo=undo)
    show(result, form, _side_by_side)
    if not undo:
        say(
            "Kept the new function. To go back: oprank tune --undo"
            if result["in_use"].iloc[-1]
            else "Nothing changed: the new function was no better on the validation queries."
        )


@app.command()
def evaluate(
    context: typer.Context,
    domain: Domain = None,
    k: Annotated[int, typer.Option("--k", "-k", help="The cut-off of P@k and NDCG.")] = 10,
    qrels: Annotated[Path | None, typer.Option(help="Grade by this TREC qrels file.")] = None,
    run: Annotated[Path | None, typer.Option(help="Grade this TREC run file.")] = None,
    write_qrels: Annotated[Path | None, typer.Option(help="Save the right answers.")] = None,
    write_run: Annotated[Path | None, typer.Option(help="Save the current ranking.")] = None,
    overwrite: Overwrite = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Measure the ranking function against tf-idf and each factor alone."""
    with opened(context, store) as oprank:
        result = oprank.evaluate(
            domain=domain,
            k=k,
            qrels=qrels,
            run=run,
            write_qrels=write_qrels,
            write_run=write_run,
            overwrite=overwrite,
        )
    show(result, form)


def _side_by_side(records: list[Record]) -> Table:
    columns = [
        {name: value for name, value in row.items() if name not in ("function", "weights")}
        | {f"weight of {name}": weight for name, weight in row["weights"].items()}
        for row in records
    ]
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    return grid(("", *(row["function"] for row in records)), rows)
