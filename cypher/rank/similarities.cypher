// Equation 11: the interests that $user shares with each of $authors, over the user's own.
// For a user without interests, the subjects that people rated 4 or more stand in.
MATCH (user:Person {id: $user})
USING INDEX SEEK user:Person(id)
WITH user, COLLECT { MATCH (user)-[:INTERESTED_IN]->(interest) RETURN interest } AS interests
WITH user, size(interests) > 0 AS loaded, CASE WHEN size(interests) > 0 THEN interests ELSE COLLECT {
  MATCH (user)-[:WROTE]->(review)-[:ABOUT]->(subject)
  WHERE review.rating >= 4
  RETURN DISTINCT subject
} END AS interests
CALL (interests) {
  UNWIND interests AS interest
  CALL (interest) {
    MATCH (interest)<-[:INTERESTED_IN]-(person)
    RETURN person
    UNION
    MATCH (interest)<-[:ABOUT]-(review)<-[:WROTE]-(person)
    WHERE review.rating >= 4
    RETURN person
  }
  WITH person, count(*) AS shared
  WHERE person.id IN $authors
  RETURN collect(person.id) AS authors, collect(toFloat(shared) / size(interests)) AS similarities
}
RETURN authors, similarities, size(interests) AS interests, loaded
