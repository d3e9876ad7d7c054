"""HITS, distances and similarities on real and huge graphs, against other code."""

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.common import (
    FRIENDS,
    arguments,
    publish,
    scratch_home,
    seconds,
    session,
    steam_store,
    store,
)
from oprank import Oprank
from oprank.graph.database import Database
from oprank.graph.readers import read_distances
from oprank.matching import reader_of
from oprank.session import Session

BOUND = 4
READERS = 30


def main() -> None:
    options = arguments(__doc__).parse_args()
    with scratch_home(options.home):
        with steam_store(options.data) as oprank, session("steam") as under:
            friends = pd.read_csv(options.data / FRIENDS, dtype=str)
            publish("HITS against NumPy", hits(oprank))
            publish("Steam's friends against networkx", distances(under.database, friends))
            publish("Similarity against set arithmetic", similarities(oprank, under))
        with store("hubs") as oprank, session("hubs") as under:
            friends = graph_with_hubs(people=200_000, edges=1_000_000)
            took = seconds(oprank.load, friends, kind="friends")
            print(f"\nLoaded {len(friends):,} edges in {took:.0f} s")
            publish("A generated graph with five hubs", distances(under.database, friends))


def hits(oprank: Oprank) -> pd.Series[float]:
    edges = oprank.cypher(
        "MATCH (i)-[:INDICATES]->(c) "
        "RETURN i.kind + ':' + i.text AS indicator, c.text AS candidate, c.authority AS authority"
    )
    rows, columns = (pd.factorize(edges[side])[0] for side in ("indicator", "candidate"))
    matrix = sparse.csr_array((np.ones(len(edges)), (rows, columns)))
    hubs = np.ones(matrix.shape[0])
    for _ in range(1_000):
        authorities = matrix.T @ hubs
        authorities /= authorities.sum()
        hubs = matrix @ authorities
    error = np.abs(authorities[columns] - edges["authority"]).max()
    return pd.Series({"edges": len(edges), "greatest difference": f"{error:.1e}"})


def distances(database: Database, friends: pd.DataFrame) -> pd.Series[float]:
    """From the best-connected reader and from random ones, to up to 10,000 authors."""
    network = nx.from_pandas_edgelist(friends, "user", "friend")
    random = np.random.default_rng(0)
    people = random.permutation(sorted(network)).tolist()
    authors, times, wrong = set(people[:10_000]), [], 0
    for reader in [*people[:READERS], max(network, key=network.degree)]:
        times.append(seconds(read_distances, database, reader, [*authors]))
        expected = nx.single_source_shortest_path_length(network, reader, BOUND)
        expected = {name: hops for name, hops in expected.items() if name in authors}
        wrong += read_distances(database, reader, [*authors]) != expected | {reader: 0}
    return pd.Series(
        {
            "readers": len(times),
            "with a wrong distance": wrong,
            "median ms": 1000 * np.median(times),
            "best connected, ms": 1000 * times[-1],
        }
    )


def similarities(oprank: Oprank, under: Session) -> pd.Series[int]:
    [domain] = under.domains().values()
    reviews = oprank.export("reviews")
    liked = reviews[reviews["rating"] >= 4].groupby("author")["subject"].agg(set)
    wrong = 0
    for reader, own in liked.sample(READERS, random_state=0).items():
        expected = {
            name: len(own & other) / len(own) for name, other in liked.items() if own & other
        }
        wrong += reader_of(under, domain, str(reader), [*liked.index]).similarities != expected
    return pd.Series({"readers": READERS, "with a wrong similarity": wrong})


def graph_with_hubs(people: int, edges: int) -> pd.DataFrame:
    """A quarter of the edges end at one of five people."""
    ends = np.random.default_rng(0).integers(0, people, (edges * 21 // 20, 2))
    ends[::4, 1] %= 5
    pairs = pd.DataFrame(np.sort(ends), columns=["user", "friend"]).drop_duplicates()
    return "p" + pairs[pairs["user"] != pairs["friend"]].head(edges).astype(str)


if __name__ == "__main__":
    main()
