// The $top features of one subject.
MATCH (:Subject {domain: $domain, name: $subject})-[tally:HAS_FEATURE]->(feature)
WHERE feature.score IS NOT NULL
RETURN
  feature.name AS feature, round(tally.confidence * feature.weight, 4) AS score,
  feature.authority AS authority, feature.frequency AS frequency, tally.positive AS positive,
  tally.negative AS negative, tally.neutral AS neutral, feature.names AS names
ORDER BY score DESC, authority DESC, feature
LIMIT $top
