// Equation 9, for every Learning user. An image starts at what the user entered, or at 0.5, which
// counts as two judgements; each judgement of the author's opinions pulls it to 1 or to 0.
MATCH (user:Learning)
REMOVE user:Learning
WITH user
CALL (user) {
  MATCH (user)-[:MADE]->(judgement)
  MATCH (author:Person {id: judgement.author})
  WHERE author <> user
  RETURN author, sign(judgement.relevance) AS useful
  UNION ALL
  MATCH (user)-[:TRUSTS]->(author)
  RETURN author, null AS useful
}
WITH user, author, count(useful) AS judged, sum(useful) AS useful
MERGE (user)-[trust:TRUSTS]->(author)
SET trust.weight = 2 + judged
WITH user, author, trust, judged, (2 * coalesce(trust.entered, 0.5) + useful) / trust.weight AS image
WHERE trust.image IS NULL OR trust.image <> image OR (judged = 0 AND trust.entered IS NULL)
SET trust.image = image, author:Author:Stale, user:Stale
WITH trust WHERE judged = 0 AND trust.entered IS NULL
DELETE trust
