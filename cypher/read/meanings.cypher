// The feature that each of $terms means, where it means one.
UNWIND $terms AS text
MATCH (:Term {domain: $domain, text: text})-[:MEANS]->(feature)
RETURN text AS term, feature.name AS feature
