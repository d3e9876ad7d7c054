// Each term of $domain with the feature that it means.
MATCH (term:Term {domain: $domain})
WHERE term.text IS NOT NULL
RETURN collect([term.text, head([(term)-[:MEANS]->(feature) | feature.name])]) AS rows
