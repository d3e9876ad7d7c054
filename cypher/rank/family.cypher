// The features $features with their hyponyms, transitively, and what equation 6 needs of each.
UNWIND $features AS name
MATCH (asked:Feature {domain: $domain, name: name})
USING INDEX SEEK asked:Feature(domain, name)
MATCH (asked)<-[:HYPONYM_OF*0..]-(feature)
WITH DISTINCT feature
RETURN collect([feature.name, feature.terms, feature.sentences]) AS family
