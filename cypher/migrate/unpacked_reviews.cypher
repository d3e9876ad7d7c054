// From format 5: the nodes of the reviews of $domain that do not yet keep what was mined from them.
MATCH (review:Review {domain: $domain})
WHERE review.key IS NOT NULL AND review.mined IS NULL
RETURN collect(elementId(review)) AS ids
