// Points terms at their features.
UNWIND $rows AS row
MATCH (feature:Feature {domain: $domain, name: row.feature})
MERGE (term:Term {domain: $domain, text: row.text})
FOREACH (old IN [(term)-[means:MEANS]->() | means] | DELETE old)
CREATE (term)-[:MEANS]->(feature)
