// How the ratings of each of $authors compare with those of $user: how many subjects both rated,
// the stars between them summed over those, and the number and sum of all that the author gave.
MATCH (user:Person {id: $user})
USING INDEX SEEK user:Person(id)
CALL (user) {
  MATCH (user)-[:WROTE]->(own)-[:ABOUT]->(subject)
  WITH subject, avg(own.rating) AS rating WHERE rating IS NOT NULL
  MATCH (subject)<-[:ABOUT]-(review)<-[:WROTE]-(person)
  WHERE review.rating IS NOT NULL
  WITH person, subject, rating, avg(review.rating) AS theirs
  WITH person.id AS author, count(*) AS shared, sum(abs(theirs - rating)) AS gaps
  WHERE author IN $authors
  RETURN collect([author, shared, gaps]) AS compared
}
CALL (user) {
  UNWIND CASE WHEN user.rated > 0 THEN $authors ELSE [] END AS author
  MATCH (person:Person {id: author})
  USING INDEX SEEK person:Person(id)
  WHERE person.rated > 0
  RETURN collect([author, person.rated, person.stars]) AS ratings
}
RETURN compared AS gaps, ratings, coalesce(user.rated, 0) AS rated, coalesce(user.stars, 0.0) AS stars
