// The trust that $user has entered in each of $authors, where they have.
MATCH (:Person {id: $user})-[trust:TRUSTS]->(author)
WHERE trust.entered IS NOT NULL AND author.id IN $authors
RETURN collect([author.id, trust.entered]) AS rows
