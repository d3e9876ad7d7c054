// Gives up to $limit Unlinked opinions their feature: `overall` if their term means the subject
// itself, else the one that their term means. Their subjects' verdicts must then be counted again.
MATCH (opinion:Unlinked)
WHERE opinion.domain = $domain
WITH opinion LIMIT $limit
MATCH (opinion)<-[:EXPRESSES]-(review)-[:ABOUT]->(subject)
WITH opinion, review, subject,
  CASE WHEN opinion.term IN subject.own_terms THEN '' ELSE opinion.term END AS text
MATCH (:Term {domain: $domain, text: text})-[:MEANS]->(feature)
FOREACH (old IN [(opinion)-[on:ON]->() | on] | DELETE old)
CREATE (opinion)-[:ON]->(feature)
SET opinion.feature = feature.name
REMOVE opinion:Unlinked
FOREACH (author IN [(person)-[:WROTE]->(review) | person] | SET author:Stale)
WITH subject, count(*) AS linked
MATCH (subject)-[stored:IN_DOMAIN]->()
SET subject:Uncounted
REMOVE stored.verdicts
RETURN sum(linked) AS done
