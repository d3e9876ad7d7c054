// Neo4j Browser styles a node by its labels alone. These mark $user, and whom they trust or doubt,
// in place of the reader who was last drawn.
CALL () {
  MATCH (person:Reader|Trusted|Doubted) WHERE person:Person
  REMOVE person:Reader:Trusted:Doubted
}
MATCH (reader:Person {id: $user})
SET reader:Reader
WITH reader
MATCH (reader)-[trust:TRUSTS]->(author)
WHERE trust.image <> 0.5
SET author:$(CASE WHEN trust.image > 0.5 THEN 'Trusted' ELSE 'Doubted' END)
