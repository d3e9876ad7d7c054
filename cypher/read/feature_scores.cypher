// Each listed feature of $domain, and its score for each of its opinions.
MATCH (feature:Feature {domain: $domain})
WHERE feature.score >= 0
WITH feature {.name, .score, .positive, .negative, .neutral} AS feature ORDER BY feature.name
RETURN
  collect(feature.name) AS names,
  collect(feature.score / (feature.positive + feature.negative + feature.neutral)) AS scores
