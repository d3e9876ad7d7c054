// A feature with the phrases that name it, their strongest indicators, and its hyponyms.
MATCH (feature:Feature {domain: 'games' /* $domain */, name: 'combat' /* $feature */})
CALL (feature) {
  RETURN feature AS path
  UNION
  MATCH path = (feature)<-[:NAMES]-()<-[:INDICATES]-(indicator)
  RETURN path ORDER BY indicator.hub DESC LIMIT 20
  UNION
  MATCH path = (feature)-[:HYPONYM_OF]-(other) RETURN path ORDER BY other.confidence DESC LIMIT 10
  UNION
  MATCH path = (feature)<-[:ON]-(opinion) RETURN path ORDER BY opinion.confidence DESC LIMIT 4
}
RETURN path
