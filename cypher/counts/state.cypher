// The digest of all that is counted in $domain. It has none while that is changing.
RETURN head(COLLECT { MATCH (domain:Domain {name: $domain}) RETURN domain.counted }) AS counted
