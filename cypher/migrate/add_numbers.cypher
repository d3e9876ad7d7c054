// Gives each of the reviews $rows its number, and its opinions too where they lack it.
UNWIND $rows AS row
MATCH (review:Review {domain: $domain, key: row.key})
USING INDEX SEEK review:Review(domain, key)
SET review.number = row.number
WITH review
MATCH (review)-[:EXPRESSES]->(opinion)
WHERE opinion.review_number IS NULL
SET opinion.review_number = review.number
