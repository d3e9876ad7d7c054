// Equation 9: the image that $user has of each author, and how many judgements it counts as.
MATCH (:Person {id: $user})-[trust:TRUSTS]->(author)
RETURN collect([author.id, trust.image, trust.weight]) AS rows
