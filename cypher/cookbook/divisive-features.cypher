// The features that are both praised and criticised most.
MATCH (feature:Feature) WHERE feature.score IS NOT NULL AND feature.positive * feature.negative > 0
RETURN
  feature.domain AS domain, feature.name AS feature, feature.positive AS positive,
  feature.negative AS negative
ORDER BY toFloat(positive * negative) / (positive + negative) DESC, feature LIMIT 20 /* $top */
