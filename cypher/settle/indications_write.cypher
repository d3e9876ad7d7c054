// Creates edges that the indicator-feature graph lacks.
UNWIND $rows AS row
MATCH (indicator:Indicator {domain: $domain, kind: row.kind, text: row.text})
MATCH (candidate:Candidate {domain: $domain, text: row.candidate})
CREATE (indicator)-[:INDICATES]->(candidate)
