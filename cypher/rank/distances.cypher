// Equation 12: the edges on the shortest path from $user to each of $authors, up to four.
// Written this way, the plan is one breadth-first expansion and lists no paths.
MATCH (user:Person {id: $user})
USING INDEX SEEK user:Person(id)
CALL (user) {
  MATCH path = (user)-[:KNOWS*1..4]-(person)
  WITH person, min(length(path)) AS hops
  WHERE person <> user AND person.id IN $authors
  RETURN collect(person.id) AS authors, collect(hops) AS distances
}
RETURN authors, distances
