"""Whether real exports are read as their MAPPINGS.json says, with no options."""

import json

import pandas as pd

from benchmarks.common import arguments, publish
from oprank import Oprank

ROLES = ("text", "title", "author", "date", "subject", "rating", "helpful", "id", "url")


def main() -> None:
    folder = arguments(__doc__).parse_args().data / "exports"
    mappings = json.loads((folder / "MAPPINGS.json").read_text(encoding="utf-8"))
    rows = {}
    for name, mapping in mappings.items():
        account = Oprank().load(folder / name, dry_run=True).iloc[0]
        # A mapping may add a remark after the column's name.
        wanted = {
            role: mapping[role] and mapping[role].split(" (")[0].split(",")[0] for role in ROLES
        }
        found = account["columns"]
        wrong = {role: found.get(role) for role in ROLES if found.get(role) != wanted[role]}
        rows[name] = dict(account[["records", "loaded", "duplicates", "skipped"]], wrong=wrong)
    table = pd.DataFrame(rows).T
    publish("Exports", table)
    raise SystemExit(any(table["wrong"]))


if __name__ == "__main__":
    main()
