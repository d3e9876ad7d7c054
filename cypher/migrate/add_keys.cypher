// From format 1: gives the reviews $rows the hashes that a load looks them up by.
UNWIND $rows AS row
MATCH (review:Review {domain: $domain, key: row.key})
USING INDEX SEEK review:Review(domain, key)
SET review += row
