// What $user has judged in $domain: each opinion, the query as it was typed, and the relevance.
MATCH (user:Person {id: $user})-[judged:JUDGED]->(opinion {domain: $domain})
USING INDEX SEEK user:Person(id)
RETURN collect([opinion.id, judged.query, judged.relevance]) AS rows
