// The $top listed features of $domain with a term that begins with one of $starts.
UNWIND $starts AS start
MATCH (term:Term {domain: $domain})-[:MEANS]->(feature)
USING INDEX term:Term(domain, text)
WHERE term.text STARTS WITH start AND feature.score IS NOT NULL
WITH DISTINCT feature ORDER BY feature.score DESC, feature.name LIMIT $top
RETURN feature.name AS value, feature.name AS label
