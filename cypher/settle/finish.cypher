// Marks $domain as settled, with $properties that say by what.
MATCH (domain:Domain {name: $domain})
SET domain += $properties, domain.settled = true
