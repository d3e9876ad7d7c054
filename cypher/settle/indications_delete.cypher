// Deletes edges that the evidence no longer supports.
UNWIND $rows AS row
MATCH (indicator:Indicator {domain: $domain, kind: row.kind, text: row.text})
MATCH (candidate:Candidate {domain: $domain, text: row.candidate})
MATCH (indicator)-[edge:INDICATES]->(candidate)
DELETE edge
