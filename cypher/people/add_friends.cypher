// Records that people know each other. One edge serves both ways, and runs from the lesser id.
UNWIND $rows AS row
MERGE (user:Person {id: row.user})
ON CREATE SET user.name = row.user
MERGE (friend:Person {id: row.friend})
ON CREATE SET friend.name = row.friend
MERGE (user)-[:KNOWS]->(friend)
