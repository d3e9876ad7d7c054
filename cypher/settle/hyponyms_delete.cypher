// Takes features from under broader ones.
UNWIND $rows AS row
MATCH (:Feature {domain: $domain, name: row.narrower})-[edge:HYPONYM_OF]->(broader)
WHERE broader.name = row.broader
DELETE edge
