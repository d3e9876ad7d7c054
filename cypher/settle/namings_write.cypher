// Links candidates to the features that they name.
UNWIND $rows AS row
MATCH (candidate:Candidate {domain: $domain, text: row.candidate})
MATCH (feature:Feature {domain: $domain, name: row.feature})
CREATE (candidate)-[:NAMES]->(feature)
