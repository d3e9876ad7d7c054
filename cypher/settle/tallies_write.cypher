// Sets the counts and the longevity figures of subjects' features.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.subject})
MATCH (feature:Feature {domain: $domain, name: row.feature})
MERGE (subject)-[tally:HAS_FEATURE]->(feature)
SET tally = row {.positive, .negative, .neutral, .confidence, .changes, .steps, .support}
