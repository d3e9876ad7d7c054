// Sets the ranking functions of $domain: JSON texts, the one in use last.
MATCH (domain:Domain {name: $domain})
SET domain.ranking = $ranking
