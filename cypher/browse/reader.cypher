// A reader's friends, whom they trust, and the shortest path to each author that they are shown.
MATCH (reader:Person {id: 'mira' /* $user */})
CALL (reader) {
  MATCH path = (reader)-[:KNOWS|TRUSTS]-() RETURN path LIMIT 25
  UNION
  MATCH path = (reader)-[:KNOWS]-()-[:KNOWS]-() RETURN path LIMIT 25
  UNION
  MATCH (author:Person) WHERE author.id IN ['ines', 'dario'] /* $authors */ AND author <> reader
  OPTIONAL MATCH path = shortestPath((reader)-[:KNOWS*..4]-(author))
  RETURN coalesce(path, author) AS path
}
RETURN reader, path
