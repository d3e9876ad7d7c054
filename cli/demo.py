"""`demo`."""

import typer

from oprank.cli.listing import features_table
from oprank.cli.options import Store, command_line, opened
from oprank.cli.output import draw, show, text
from oprank.cli.query import opinions_table

app = typer.Typer()

_FEATURE = "combat"
_READERS = {"mira": "who plays for the story", "tobias": "who likes a hard fight"}


@app.command()
def demo(context: typer.Context, store: Store = None) -> None:
    """Load a small example into a store of its own, and show what oprank does."""
    store = store or context.obj or "demo"
    with opened(context, store) as oprank:
        account = oprank.demo().iloc[0]
        domain = account["domain"]
        draw(text(f"\nWhat {account['records']} reviews of invented games talk about\n", "bold"))
        show(oprank.features(domain=domain, top=8), "table", features_table)
        for reader, who in _READERS.items():
            draw(text(f"\nOpinions on {_FEATURE} for {reader}, {who}\n", "bold"))
            found = oprank.query(_FEATURE, domain=domain, user=reader, top=3, spans=True)
            show(found, "table", opinions_table)

    draw(text("\nTry next", "bold"))
    for words in (
        ("query", "story", "--user", "mira", "--explain"),
        ("query", "controls problems"),
        ("features", "--subject", "Ashfall Keep"),
    ):
        print(f"  {command_line(*words, store=store)}")
    print("  oprank load YOUR_REVIEWS.csv")
