// Takes back what $user said of the opinion $opinion for any of $queries.
MATCH (user:Person {id: $user})-[:MADE]->(judgement:Judgement {opinion: $opinion})
WHERE judgement.query IN $queries
OPTIONAL MATCH (user)-[judged:JUDGED {query: judgement.query}]->({id: $opinion})
SET user:Stale:Learning
DELETE judged
DETACH DELETE judgement
