// Deletes the reviews $keys with their opinions, and returns the evidence to subtract.
UNWIND $keys AS key
MATCH (review:Review {domain: $domain, key: key})
USING INDEX SEEK review:Review(domain, key)
WITH review, review.evidence AS evidence
CALL (review) {
  MATCH (author:Person)-[:WROTE]->(review)
  SET author:Stale
}
CALL (review) {
  MATCH (review)-[:ABOUT]->(subject)
  SET subject:Uncounted
}
CALL (review) {
  MATCH (review)-[:EXPRESSES|DROPPED]->(opinion)
  OPTIONAL MATCH (judgement:Judgement {opinion: opinion.id})
  SET judgement:Unmatched
  WITH DISTINCT opinion
  DETACH DELETE opinion
}
DETACH DELETE review
RETURN collect(evidence) AS evidence
