// Unlinks candidates from features that they no longer name.
UNWIND $rows AS row
MATCH (:Candidate {domain: $domain, text: row.candidate})-[edge:NAMES]->(feature)
WHERE feature.name = row.feature
DELETE edge
