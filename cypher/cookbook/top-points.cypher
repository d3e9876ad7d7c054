// The points of one kind that most reviews make, each with its feature and some of its wording.
MATCH (point:Point {kind: 'problem' /* $kind */, hidden: false})
WITH point ORDER BY point.reviews DESC, point.name LIMIT 20 /* $top */
RETURN
  point.name AS point, point.reviews AS reviews,
  head([(point)-[:ABOUT]->(feature) | feature.name]) AS feature,
  [(point)<-[:MAKES]-(opinion) | opinion.phrase][..3] AS phrases
