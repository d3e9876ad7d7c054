// The opinions on each feature of each subject, counted.
MATCH (subject:Subject {domain: $domain})-[t:HAS_FEATURE]->(feature)
WHERE subject.name IS NOT NULL
RETURN collect([
  subject.name, feature.name, t.positive, t.negative, t.neutral, t.confidence, t.changes, t.steps,
  t.support
]) AS rows
