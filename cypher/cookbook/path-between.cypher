// The shortest chain of friends from a reader to an author.
MATCH (reader:Person {id: 'mira' /* $user */}), (author:Person {id: 'priya' /* $author */})
WHERE reader <> author
MATCH path = shortestPath((reader)-[:KNOWS*..6]-(author))
RETURN length(path) AS distance, path
