"""Writes `store.backup` and `answers.json` to the folder given, which is named for their format.

Run it with oprank installed from the commit of that format: c4b8cff for format 5. Formats 1 to 4
are from e26d5e3, 37884b8, ea64446 and 5c03403, with this file as it was then.
"""

import json
import sys
import tempfile
from pathlib import Path

import pandas as pd

from oprank import Oprank

HERE = Path(__file__).parent


def table(header, *rows):
    return pd.DataFrame(rows, columns=header.split())


def fill(oprank):
    oprank.demo()
    kettles = pd.read_csv(HERE / "kettles.csv", dtype=str)
    oprank.load(kettles, domain="kettles")
    seeds = table("word sign", ("flimsy", "negative"), ("great", "positive"))
    oprank.refresh(domain="kettles", class_word="kettle", period="year", seeds=seeds)
    oprank.load(table("feature hyponym", ("parts", "lid")), kind="thesaurus", domain="kettles")
    oprank.feature_merge("cover", into="lid", domain="kettles")
    oprank.feature_rename("handle", "Grip", domain="kettles")
    oprank.feature_hide("spout", domain="kettles")
    oprank.point_add("Saving", "lost my progress", "cloud saves", domain="games")
    oprank.point_rename("add a co-op mode", "Co-op", domain="games")
    oprank.trust("fay", "ana", 0.9)
    for feature in ("lid", "filter", "overall"):
        for opinion in oprank.query(feature, domain="kettles")["id"]:
            oprank.judge("fay", feature, opinion, 1)
    # An edit leaves one of those judgements without its opinion.
    oprank.load(kettles[5:6].assign(date="2024-08-14", text="The switch is flimsy."))
    oprank.forget(person="cy")
    for feature in oprank.features(domain="games", top=12)["feature"]:
        for row in oprank.query(feature, domain="games", top=None).itertuples():
            oprank.judge("critic", feature, row.id, int(row.orientation == "negative"))
    assert oprank.tune(domain="games")["in_use"][1]


def answers(oprank, **options):
    all_of_them = {"top": options["top"]} if "top" in options else {}
    asked = {"domains": oprank.domains(), "judgements": oprank.judgements()}
    asked["games points"] = oprank.points(domain="games", top=None)
    for domain, feature, user in (("games", "combat", "mira"), ("kettles", "parts", "fay")):
        asked |= {
            f"{domain} features": oprank.features(domain=domain, top=None),
            f"{domain} paper": oprank.features(domain=domain, method="paper"),
            f"{domain} priorities": oprank.priorities(domain=domain, **options),
            f"{domain} reviews": oprank.export("reviews", domain=domain),
            f"{domain} query": oprank.query(
                feature, domain=domain, user=user, explain=True, **all_of_them
            ),
        }
    return {name: json.loads(t.to_json(date_format="iso")) for name, t in asked.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Oprank(home=home) as oprank:
        try:
            fill(oprank)
            oprank.db_backup(Path(sys.argv[1], "store.backup"), overwrite=True)
            Path(sys.argv[1], "answers.json").write_text(
                json.dumps(answers(oprank, of="features")), encoding="utf-8"
            )
        finally:
            oprank.db_stop()
