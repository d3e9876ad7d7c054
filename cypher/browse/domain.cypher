// A domain's leading features, each with the subjects that it is most discussed for.
MATCH (feature:Feature {domain: 'games' /* $domain */}) WHERE feature.score >= 0
WITH feature ORDER BY feature.score DESC LIMIT 10
CALL (feature) {
  MATCH path = (feature)<-[tally:HAS_FEATURE]-() RETURN path ORDER BY tally.confidence DESC LIMIT 2
}
RETURN path
