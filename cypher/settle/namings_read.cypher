// Which candidates name which features.
MATCH (feature:Feature {domain: $domain})<-[:NAMES]-(candidate)
WHERE feature.name IS NOT NULL
RETURN collect([candidate.text, feature.name]) AS rows
