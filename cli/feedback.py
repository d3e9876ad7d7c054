"""`trust`, `judge` and `judgements`."""

from typing import Annotated

import typer

from oprank.cli.options import Domain, Format, Store, opened
from oprank.cli.output import show
from oprank.cli.terminal import say

app = typer.Typer()

User = Annotated[str, typer.Argument(help="The reader's id or name; a new one is welcome.")]
Clear = Annotated[bool, typer.Option("--clear", help="Take back what was recorded.")]


@app.command()
def trust(
    context: typer.Context,
    user: User,
    author: Annotated[str, typer.Argument(help="The author's id or name.")],
    value: Annotated[float | None, typer.Argument(help="From 0 (not at all) to 1 (fully).")] = None,
    clear: Clear = False,
    store: Store = None,
) -> None:
    """Record how far a reader trusts an author."""
    _check(value, clear=clear)
    with opened(context, store) as oprank:
        oprank.trust(user, author, value)
    say("Taken back." if value is None else f"{user} trusts {author} at {value:g}.")


@app.command()
def judge(
    context: typer.Context,
    user: User,
    query: Annotated[str, typer.Argument(help="What the reader searched for.")],
    opinion: Annotated[str, typer.Argument(help="The opinion's id, as `query` shows it.")],
    relevance: Annotated[int | None, typer.Argument(help="0 is not useful; 1 or more is.")] = None,
    clear: Clear = False,
    store: Store = None,
) -> None:
    """Record whether an opinion was useful to a reader."""
    _check(relevance, clear=clear)
    with opened(context, store) as oprank:
        oprank.judge(user, query, opinion, relevance)
    say("Taken back." if clear else "Recorded.")


@app.command()
def judgements(
    context: typer.Context, domain: Domain = None, form: Format = "table", store: Store = None
) -> None:
    """List judgements, and whether each still matches an opinion."""
    with opened(context, store) as oprank:
        show(oprank.judgements(domain=domain), form)


def _check(value: float | None, *, clear: bool) -> None:
    if clear != (value is None):
        raise typer.BadParameter("Give either a value or --clear.")
