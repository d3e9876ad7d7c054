// Each term of $domain with the feature that it means: unless $only is null, one of those.
CALL () {
  WITH 1 AS once WHERE $only IS NULL
  MATCH (term:Term {domain: $domain})
  WHERE term.text IS NOT NULL
  RETURN term.text AS text, head([(term)-[:MEANS]->(feature) | feature.name]) AS name
  UNION ALL
  UNWIND $only AS name
  MATCH (:Feature {domain: $domain, name: name})<-[:MEANS]-(term)
  RETURN term.text AS text, name
}
RETURN collect([text, name]) AS rows
