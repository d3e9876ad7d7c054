// For up to $limit Stale people, their name and labels. Those with nothing left to their name are
// deleted. $only is a list of ids, or null for everyone.
MATCH (person:Stale)
WHERE $only IS NULL OR person.id IN $only
WITH person LIMIT $limit
CALL (person) {
  MATCH (person)-[:WROTE]->(review)
  RETURN max(review.author_name) AS name, count(review) AS reviews
}
SET person.name = coalesce(name, person.id)
REMOVE person:Stale
FOREACH (_ IN CASE WHEN reviews > 0 OR (person)<-[:TRUSTS]-() THEN [] ELSE [1] END | REMOVE person:Author)
FOREACH (_ IN CASE WHEN (person)-[:TRUSTS|MADE]->() THEN [] ELSE [1] END | REMOVE person:User)
FOREACH (_ IN CASE WHEN (person)--() THEN [] ELSE [1] END | DELETE person)
RETURN count(*) AS done
