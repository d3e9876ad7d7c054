// The spellings of each of $features.
UNWIND $features AS name
MATCH (feature:Feature {domain: $domain, name: name})
RETURN name AS feature, feature.names AS names,
  feature.positive + feature.negative + feature.neutral AS opinions
