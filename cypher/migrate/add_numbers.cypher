// Gives the opinions of each of the reviews $rows its number.
UNWIND $rows AS row
MATCH (:Review {domain: $domain, key: row.key})-[:EXPRESSES]->(opinion)
SET opinion.review_number = row.number
