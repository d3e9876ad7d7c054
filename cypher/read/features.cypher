// The $top features of $domain. Those that are not to be listed have no score.
MATCH (feature:Feature {domain: $domain})
WHERE feature.score >= 0
// Starting with the domain lets the index give the order.
WITH feature
ORDER BY feature.domain DESC, feature.score DESC, feature.authority DESC, feature.name LIMIT $top
RETURN
  feature.name AS feature, feature.score AS score, feature.authority AS authority,
  feature.frequency AS frequency, feature.positive AS positive, feature.negative AS negative,
  feature.neutral AS neutral, feature.names AS names
