// The hidden features of $domain.
MATCH (feature:Feature {domain: $domain})
WHERE feature.name IS NOT NULL AND feature.hidden
RETURN collect(feature.name) AS names
