// The interests of $user, whether they know anyone, what they marked useful, and equation 9: the
// image that they have of each author, with how many judgements it counts as.
MATCH (user:Person {id: $user})
USING INDEX SEEK user:Person(id)
RETURN
  [(user)-[:INTERESTED_IN]->(interest) | interest.name] AS interests,
  EXISTS { (user)-[:KNOWS]-() } AS connected,
  [(user)-[judged:JUDGED]->(opinion) WHERE judged.relevance > 0 | opinion.id] AS useful,
  [(user)-[trust:TRUSTS]->(author) | [author.id, trust.image, trust.weight]] AS images
