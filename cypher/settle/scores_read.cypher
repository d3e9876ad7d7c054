// The scores of the features of $domain.
MATCH (f:Feature {domain: $domain})
WHERE f.name IS NOT NULL
RETURN collect([f.name, f.authority, f.weight, f.score]) AS rows
