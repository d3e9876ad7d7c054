// Equation 11: the interests that $user shares with each of $authors, over the user's own.
MATCH (user:Person {id: $user})
USING INDEX SEEK user:Person(id)
CALL (user) {
  MATCH (user)-[:INTERESTED_IN]->(interest)
  MATCH (interest)<-[:INTERESTED_IN]-(person)
  WITH person.id AS author, count(*) AS shared
  WHERE author IN $authors
  RETURN collect(author) AS authors, collect(toFloat(shared) / $interests) AS similarities
}
RETURN authors, similarities
