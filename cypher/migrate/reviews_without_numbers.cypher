// For each domain, the keys of the reviews that have no number.
MATCH (review:Review)
WHERE review.miner IS NOT NULL AND review.number IS NULL
RETURN review.domain AS domain, collect(review.key) AS keys
