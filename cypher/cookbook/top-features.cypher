// The highest-ranked features, with their opinions counted.
MATCH (feature:Feature) WHERE feature.score IS NOT NULL
RETURN
  feature.domain AS domain, feature.name AS feature, feature.score AS score,
  feature.positive AS positive, feature.negative AS negative
ORDER BY score DESC, feature LIMIT 20 /* $top */
