// The $top candidates of $domain as Zhang et al. rank them (equation 6) or, if $baseline, those of
// double propagation alone by frequency. With $subject, those whose feature it has.
MATCH (candidate:Candidate {domain: $domain})
WHERE candidate.text IS NOT NULL AND (candidate.propagated OR NOT $baseline) AND (
  $subject IS NULL
  OR EXISTS {
    (candidate)-[:NAMES]->()<-[:HAS_FEATURE]-(:Subject {domain: $domain, name: $subject})
  }
)
WITH candidate, CASE
  WHEN $baseline THEN toFloat(candidate.frequency)
  ELSE round(candidate.authority * log(candidate.frequency) * 1e10) / 1e10
END AS score
// The baseline knows nothing of authority, even for ties.
ORDER BY score DESC, CASE WHEN $baseline THEN 0 ELSE candidate.authority END DESC, candidate.text
LIMIT $top
WITH candidate, score, head([(candidate)-[:NAMES]->(feature) | feature]) AS feature
WITH candidate, score, CASE
  WHEN $subject IS NULL THEN feature
  ELSE head([(subject)-[tally:HAS_FEATURE]->(feature) WHERE subject.name = $subject | tally])
END AS counts
RETURN
  candidate.text AS feature, score, candidate.authority AS authority,
  candidate.frequency AS frequency, coalesce(counts.positive, 0) AS positive,
  coalesce(counts.negative, 0) AS negative, coalesce(counts.neutral, 0) AS neutral,
  [candidate.text] AS names
