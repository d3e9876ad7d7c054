// Points terms at their features, and marks their opinions to follow.
UNWIND $rows AS row
MATCH (feature:Feature {domain: $domain, name: row.feature})
MERGE (term:Term {domain: $domain, text: row.text})
FOREACH (old IN [(term)-[means:MEANS]->() | means] | DELETE old)
CREATE (term)-[:MEANS]->(feature)
WITH term
MATCH (opinion:Opinion {domain: $domain, term: term.text})
USING INDEX opinion:Opinion(domain, term)
WHERE NOT opinion:Unlinked
SET opinion:Unlinked
