// Each of $features with itself and each of its hyponyms, transitively.
UNWIND $features AS name
MATCH (asked:Feature {domain: $domain, name: name})
USING INDEX SEEK asked:Feature(domain, name)
MATCH (asked)<-[:HYPONYM_OF*0..]-(member)
WITH DISTINCT name, member
RETURN collect(name) AS feature, collect(member.name) AS member
