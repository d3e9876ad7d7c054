// The features of $domain that are called $names.
UNWIND $names AS name
MATCH (feature:Feature {domain: $domain, name: name})
USING INDEX SEEK feature:Feature(domain, name)
WHERE feature.score IS NOT NULL
RETURN feature {.score, .authority, .frequency, .positive, .negative, .neutral, .names, feature: name} AS row
