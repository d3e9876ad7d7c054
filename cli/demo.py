"""`demo`."""

import typer

from oprank.cli.options import Store, command_line, opened
from oprank.cli.output import draw, show, text
from oprank.cli.points import summarise
from oprank.cli.query import opinions_table
from oprank.records.summary import shares_of

app = typer.Typer()

_PROBLEMS_SHOWN = 5
_FEATURE = "combat"
_READERS = {"mira": "who plays for the story", "tobias": "who likes a hard fight"}


@app.command()
def demo(context: typer.Context, store: Store = None) -> None:
    """Load a small example into a store of its own, and show what oprank does."""
    store = store or context.obj or "demo"
    with opened(context, store) as oprank:
        account = oprank.demo()
        domain = account["domain"][0]
        draw(text(f"\nWhat {account['records'].sum()} reviews of invented games say", "bold"))
        shown = summarise(oprank, shares_of(_PROBLEMS_SHOWN), domain=domain)
        for reader, who in _READERS.items():
            draw(text(f"\nOpinions on {_FEATURE} for {reader}, {who}\n", "bold"))
            found = oprank.query(_FEATURE, domain=domain, user=reader, top=2, spans=True)
            show(found, "table", opinions_table)

    draw(text("\nTry next", "bold"))
    for words in (
        ("quotes", shown["problem"]),
        ("trend", "--since", "2025-06"),
        ("priorities", "--subject", "Tin Orchard"),
        ("features",),
        ("query", "story", "--user", "mira", "--explain"),
    ):
        print(f"  {command_line(*words, store=store)}")
    print("  oprank load YOUR_REVIEWS.csv")
