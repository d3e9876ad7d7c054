// A reader, the shortest path to each author that they are shown, those whom they trust or doubt
// most, and the friends who have written most.
MATCH (reader:Person {id: 'mira' /* $user */})
CALL (reader) {
  MATCH (author:Person) WHERE author.id IN ['ines', 'dario'] /* $authors */ AND author <> reader
  OPTIONAL MATCH path = shortestPath((reader)-[:KNOWS*..4]-(author))
  RETURN coalesce(path, author) AS path
  UNION
  MATCH path = (reader)-[trust:TRUSTS]->(author)
  RETURN path ORDER BY abs(trust.image - 0.5) DESC, author.id LIMIT 8
  UNION
  MATCH path = (reader)-[:KNOWS]-(friend)
  RETURN path ORDER BY COUNT { (friend)-[:WROTE]->() } DESC, friend.id LIMIT 8
}
RETURN reader, path
