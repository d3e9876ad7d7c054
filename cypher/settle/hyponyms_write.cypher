// Puts features under broader ones.
UNWIND $rows AS row
MATCH (narrower:Feature {domain: $domain, name: row.narrower})
MATCH (broader:Feature {domain: $domain, name: row.broader})
CREATE (narrower)-[:HYPONYM_OF]->(broader)
