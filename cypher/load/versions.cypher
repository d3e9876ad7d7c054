// The stored version of each of the reviews $keys that $domain has.
UNWIND $keys AS key
MATCH (review:Review {domain: $domain, key: key})
USING INDEX SEEK review:Review(domain, key)
RETURN collect([key, review.version]) AS versions
