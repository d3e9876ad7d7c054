// The interests of $user.
MATCH (user:Person {id: $user})-[:INTERESTED_IN]->(interest)
USING INDEX SEEK user:Person(id)
RETURN collect(interest.name) AS names
