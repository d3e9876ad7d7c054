// Takes from subjects the features that they have no opinions on any more.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.subject})
MATCH (feature:Feature {domain: $domain, name: row.feature})
MATCH (subject)-[tally:HAS_FEATURE]->(feature)
DELETE tally
