// Which features are kinds of which.
MATCH (narrower:Feature {domain: $domain})-[:HYPONYM_OF]->(broader)
WHERE narrower.name IS NOT NULL
RETURN collect([narrower.name, broader.name]) AS rows
