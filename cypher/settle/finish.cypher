// Sets $properties of $domain, which say how it was settled.
MATCH (domain:Domain {name: $domain})
SET domain += $properties
