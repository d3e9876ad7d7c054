// The author of the opinion $id, if it has one. No row if there is no such opinion.
MATCH (opinion:Opinion {id: $id})
RETURN [author IN [opinion.author] WHERE author IS NOT NULL] AS authors
