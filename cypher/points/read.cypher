// The points of $domain, those that most reviews make first.
MATCH (point:Point {domain: $domain})
WHERE point.name IS NOT NULL
WITH point {
  .name, .kind, .names, .reviews, .own, .hidden,
  feature: head([(point)-[:ABOUT]->(feature) | feature.name])
} AS point
ORDER BY point.reviews DESC, point.name
RETURN collect(point) AS points
