// From format 1: the keys of the reviews that cannot yet be looked up by their text, by domain.
MATCH (review:Review)
WHERE review.miner IS NOT NULL AND review.text_key IS NULL
RETURN review.domain AS domain, collect(review.key) AS keys
