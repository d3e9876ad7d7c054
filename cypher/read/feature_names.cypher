// Every name of a feature that has opinions, the most discussed first, for suggestions.
MATCH (feature:Feature {domain: $domain})
WHERE feature.name IS NOT NULL AND feature.confidence > 0
WITH feature ORDER BY feature.confidence DESC, feature.name
UNWIND feature.names AS name
RETURN collect(name) AS names
