// The pairs of problems that most often come in one review, which may share a cause.
MATCH (one:Point {kind: 'problem'})<-[:MAKES]-()<-[:EXPRESSES]-(review)
MATCH (review)-[:EXPRESSES]->()-[:MAKES]->(other:Point {kind: 'problem'})
WHERE one.name < other.name
RETURN one.name AS one, other.name AS other, count(DISTINCT review) AS reviews
ORDER BY reviews DESC, one, other LIMIT 20 /* $top */
