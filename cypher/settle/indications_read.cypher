// The edges of the indicator-feature graph.
MATCH (indicator:Indicator {domain: $domain})-[:INDICATES]->(candidate)
WHERE indicator.kind IS NOT NULL AND indicator.text IS NOT NULL
RETURN collect([indicator.kind, indicator.text, candidate.text]) AS rows
