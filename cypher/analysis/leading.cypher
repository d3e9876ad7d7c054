// The names of the $top listed features of $domain, the highest score first.
MATCH (feature:Feature {domain: $domain})
WHERE feature.score >= 0
WITH feature ORDER BY feature.domain DESC, feature.score DESC, feature.name LIMIT $top
RETURN collect(feature.name) AS features
