// Creates or updates features.
MATCH (domain:Domain {name: $domain})
UNWIND $rows AS row
MERGE (feature:Feature {domain: $domain, name: row.name})
SET feature += row
MERGE (feature)-[:IN_DOMAIN]->(domain)
