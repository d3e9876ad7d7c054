// The keys of the reviews of $domain that another miner than $miner read.
MATCH (review:Review {domain: $domain})
WHERE review.key IS NOT NULL AND review.miner <> $miner
RETURN collect(review.key) AS keys
