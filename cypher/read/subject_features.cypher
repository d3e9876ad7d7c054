// The listed features of $subjects together, with what their scores are made from.
UNWIND $subjects AS name
MATCH (:Subject {domain: $domain, name: name})-[tally:HAS_FEATURE]->(feature)
WHERE feature.score IS NOT NULL AND tally.positive + tally.negative + tally.neutral > 0
WITH
  feature, sum(tally.confidence) AS confidence, sum(tally.positive) AS positive,
  sum(tally.negative) AS negative, sum(tally.neutral) AS neutral,
  head(collect(tally.names)) AS names
RETURN collect([
  feature.name, confidence, feature.weight, feature.authority, feature.frequency, positive,
  negative, neutral, coalesce(names, feature.names)
]) AS rows
