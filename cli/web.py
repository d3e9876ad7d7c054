"""`serve` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

from oprank.cli.exploring import Open, open_in_browser
from oprank.cli.filters import Filters, filtered
from oprank.cli.options import Domain, Overwrite, Store, Subject, opened
from oprank.cli.terminal import say
from oprank.records.files import check_is_new, private_file

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On this machine only; 0 takes a free one.")
    ] = 8765,
    open_it: Open = True,
    store: Store = None,
) -> None:
    """Search and explore the opinions in a web page."""
    from oprank.web import listen

    with opened(context, store) as oprank, listen(oprank, port) as server:
        oprank.complete("domain")  # starts the store's server before a page has to wait for it
        print(server.url, flush=True)
        say("Press Ctrl-C to stop.", style="dim")
        if open_it:
            open_in_browser(server.url_for_one_visit)
        server.run()


@app.command()
@filtered
def report(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The HTML file to write.")] = Path("report.html"),
    domain: Domain = None,
    subject: Subject = None,
    compare: Annotated[
        list[str] | None, typer.Option(metavar="SUBJECT", help="Repeat it for each to compare.")
    ] = None,
    *,
    filters: Filters,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="Rows in each view.")] = 12,
    names: Annotated[bool, typer.Option("--names", help="Show who wrote each quote.")] = False,
    overwrite: Overwrite = False,
    store: Store = None,
) -> None:
    """Write the analyst's views as one HTML file, to send to a colleague."""
    from oprank import web

    with opened(context, store) as oprank, oprank.only_reading():
        check_is_new(file, overwrite=overwrite)
        page = web.report(
            oprank,
            domain=domain,
            subject=subject,
            compare=compare or (),
            top=top,
            names=names,
            **filters,
        )
    with private_file(file) as stream:
        stream.write(page.encode())
    say(f"Wrote {file}.")
