// Records the state of what is counted in $domain.
MATCH (domain:Domain {name: $domain})
SET domain.counted = $counted
