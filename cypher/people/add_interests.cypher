// Records what people are interested in.
UNWIND $rows AS row
MERGE (user:Person {id: row.user})
ON CREATE SET user.name = row.user
MERGE (interest:Interest {name: row.interest})
MERGE (user)-[:INTERESTED_IN]->(interest)
