"""`feature merge|rename|hide|restore`."""

import typer

from oprank.cli.corrections import add_corrections

app = typer.Typer(help="Correct the features. Your changes outlive reloads.", no_args_is_help=True)
add_corrections(app, "feature", "tunes music")
