// The features of $domain, with what their opinions decide.
MATCH (f:Feature {domain: $domain})
WHERE f.name IS NOT NULL
RETURN collect([
  f.name, f.terms, f.names, f.positive, f.negative, f.neutral, f.confidence, f.sentences,
  f.hidden, f.frequency
]) AS rows
