// Equation 9: the image that $user has of each author, and how many judgements it counts as.
MATCH (user:Person {id: $user})-[trust:TRUSTS]->(author)
USING INDEX SEEK user:Person(id)
RETURN collect([author.id, trust.image, trust.weight]) AS rows
