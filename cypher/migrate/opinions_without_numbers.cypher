// For each domain, the keys of the reviews whose opinions do not have their review's number.
MATCH (review:Review)-[:EXPRESSES]->(opinion:Opinion)
WHERE review.miner IS NOT NULL AND opinion.review_number IS NULL
RETURN review.domain AS domain, collect(DISTINCT review.key) AS keys
