"""`cypher`, `cookbook` and `browse`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from oprank import InputError, UnknownNameError
from oprank.cli.options import Domain, Format, Store, opened
from oprank.cli.output import grid, show
from oprank.cli.terminal import printable, say
from oprank.records.elements import Element
from oprank.records.frames import Record

if TYPE_CHECKING:
    from rich.table import Table

app = typer.Typer()

Open = Annotated[bool, typer.Option("--open/--no-open", help="Open it in your web browser.")]


@app.command()
def cypher(
    context: typer.Context,
    query: Annotated[
        str | None, typer.Argument(help="A query, a name from the cookbook, or - for stdin.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="Read the query from it.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="Text, or NAME:=JSON."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change the graph.")] = False,
    form: Format = "table",
    store: Store = None,
) -> None:
    """Run Cypher on the store: `oprank cypher complaints -p feature=story -p top:=5`."""
    parameters = dict(map(_parameter, param or ()))
    text = _query_text(query, file)
    with opened(context, store) as oprank:
        found = oprank.cypher(text, parameters, write=write)
    if len(found.columns) or form == "json":
        show(found, form, lambda records: _result_table(list(found.columns), records))


@app.command()
def cookbook(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="Print this one's Cypher.")] = None,
    form: Format = "table",
) -> None:
    """List the queries that `cypher` knows by name."""
    with opened(context, None) as oprank:
        recipes = oprank.cookbook()
    if name is not None:
        if name not in set(recipes["name"]):
            raise UnknownNameError("cookbook query", name, recipes["name"])
        recipes = recipes[recipes["name"] == name]
    if form != "table":
        show(recipes, form)
    elif name:
        print(recipes["query"].iloc[0], end="")
    else:
        show(recipes.drop(columns="query"), form)


@app.command()
def browse(
    context: typer.Context,
    user: Annotated[
        str | None, typer.Option(metavar="ID", help="Draw this reader's social network.")
    ] = None,
    feature: Annotated[
        str | None, typer.Option(metavar="NAME", help="Draw it; with --user, whom they are shown.")
    ] = None,
    domain: Domain = None,
    open_it: Open = True,
    store: Store = None,
) -> None:
    """See the graph in Neo4j Browser."""
    with opened(context, store) as oprank:
        view = oprank.browse(user=user, feature=feature, domain=domain)
        if view.url is None:
            say("oprank does not run this server. Paste this into its own Neo4j Browser:")
            print(printable(view.query))
            return
        password_file = oprank.db_status()["password_file"].iloc[0]
    print(view.url)
    # Only for a person to see: a log must not keep it.
    if sys.stderr.isatty():
        say(f"\nTo sign in, paste this password: {view.password}", style="bold")
    else:
        say(f"To sign in, paste the password from {password_file}")
    say("The query is ready: press ▶ to draw it.")
    if open_it:
        open_in_browser(view.url)


def open_in_browser(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        say("No web browser was found. Open the address above in one.", style="dim")


def _query_text(query: str | None, file: Path | None) -> str:
    if (query and file) or (query is None and file is None and sys.stdin.isatty()):
        raise InputError("Give one query: as an argument, with --file, or on standard input.")
    if query is not None and query != "-":
        return query
    try:
        return (file.read_bytes() if file else sys.stdin.buffer.read()).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{file or 'The query'} is not UTF-8 text. Save it as UTF-8.") from error


def _parameter(given: str) -> tuple[str, Any]:
    """Text unless asked otherwise, as ids and names often look like numbers."""
    name, equals, value = given.partition("=")
    if not (name and equals):
        raise InputError(f"Write a parameter as NAME=TEXT or NAME:=JSON, not {given!r}.")
    try:
        return (name[:-1], json.loads(value)) if name.endswith(":") else (name, value)
    except ValueError as error:
        raise InputError(f"{value!r} is not JSON. For text, write {name[:-1]}=TEXT.") from error


def _result_table(columns: list[str], records: list[Record]) -> Table:
    """Numbers are shown in full: they may be years or ids."""
    table = grid(columns, ([_written(value) for value in row.values()] for row in records))
    for name, column in zip(columns, table.columns, strict=True):
        if any(type(row[name]) in (int, float) for row in records):
            column.justify = "right"
    return table


def _written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, dict) and not isinstance(value, Element):
        return f"{{{', '.join(f'{key}: {_written(item)}' for key, item in value.items())}}}"
    return "" if value is None else str(value)
