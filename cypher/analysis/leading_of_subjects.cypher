// The names of the $top listed features of $subjects together, the highest score first.
UNWIND $subjects AS name
MATCH (:Subject {domain: $domain, name: name})-[tally:HAS_FEATURE]->(feature)
WHERE feature.score IS NOT NULL
WITH feature, round(sum(tally.confidence) * feature.weight, 4) AS score
ORDER BY score DESC, feature.name LIMIT $top
RETURN collect(feature.name) AS features
