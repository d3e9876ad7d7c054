// What equation 7 needs of $features, for $subject or for every subject with two periods or more.
UNWIND $features AS name
MATCH (feature:Feature {domain: $domain, name: name})
USING INDEX SEEK feature:Feature(domain, name)
CALL (feature) {
  WITH feature WHERE $subject IS NULL
  MATCH (subject)-[tally:HAS_FEATURE]->(feature)
  RETURN subject, tally
  UNION ALL
  WITH feature WHERE $subject IS NOT NULL
  MATCH (subject:Subject {domain: $domain, name: $subject})
  USING INDEX SEEK subject:Subject(domain, name)
  MATCH (subject)-[tally:HAS_FEATURE]->(feature)
  RETURN subject, tally
}
WITH subject, name, tally WHERE tally.steps > 0
RETURN
  collect(subject.name) AS subjects, collect(name) AS features, collect(tally.changes) AS changes,
  collect(tally.steps) AS steps, collect(tally.support) AS support
