// Deletes the judgements by or of $person, or in $domain (or its $subject). Their users' images
// are then learnt again without them.
MATCH (user:Person)-[:MADE]->(j:Judgement)
WHERE $person IN [j.user, j.author] OR (j.domain = $domain AND coalesce(j.subject = $subject, true))
SET user:Learning:Stale
DETACH DELETE j
