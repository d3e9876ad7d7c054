// The domain of the opinion $id, and its author if it has one. No row if there is no such opinion.
MATCH (opinion:Opinion {id: $id})
RETURN opinion.domain AS domain, [author IN [opinion.author] WHERE author IS NOT NULL] AS authors
