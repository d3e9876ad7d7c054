// The ids of the opinions that $author wrote.
MATCH (author:Person {id: $author})-[:WROTE]->()-[:EXPRESSES]->(opinion)
USING INDEX SEEK author:Person(id)
RETURN collect(opinion.id) AS ids
