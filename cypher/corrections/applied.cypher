// The change in evidence that the tallies of $domain take in, if any.
MATCH (domain:Domain {name: $domain})
RETURN domain.corrections AS counts
