// The $top features of $domain. Those that are not to be listed have no score.
MATCH (feature:Feature {domain: $domain})
WHERE feature.score >= 0
RETURN
  feature.name AS feature, feature.score AS score, feature.authority AS authority,
  feature.frequency AS frequency, feature.positive AS positive, feature.negative AS negative,
  feature.neutral AS neutral, feature.names AS names
ORDER BY score DESC, authority DESC, feature
LIMIT $top
