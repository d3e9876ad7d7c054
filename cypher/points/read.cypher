// The points of $domain, those that most reviews make first.
MATCH (point:Point {domain: $domain})
WHERE point.name IS NOT NULL
RETURN
  point.name AS name, point.kind AS kind, point.names AS names,
  head([(point)-[:ABOUT]->(feature) | feature.name]) AS feature, point.reviews AS reviews,
  point.own AS own, point.hidden AS hidden
ORDER BY reviews DESC, name
