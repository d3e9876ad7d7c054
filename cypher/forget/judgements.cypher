// Deletes the judgements by or of $person (or of their reviews $keys), or in $domain (or its
// $subject). Their users' images are then learnt again without them.
MATCH (user:Person)-[:MADE]->(j:Judgement)
WHERE
  CASE WHEN $keys IS NULL THEN $person IN [j.user, j.author] ELSE j.review IN $keys END
  OR (j.domain = $domain AND coalesce(j.subject = $subject, true))
SET user:Learning:Stale
DETACH DELETE j
