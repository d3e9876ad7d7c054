// The reviews $keys of $domain, as they were given.
UNWIND $keys AS key
MATCH (review:Review {domain: $domain, key: key})-[:ABOUT]->(subject)
USING INDEX SEEK review:Review(domain, key)
RETURN review {
  .*,
  evidence: null,
  mined: null,
  vectors: null,
  written: null,
  subject: subject.name,
  author: head([(author)-[:WROTE]->(review) | author.id]),
  date: toString(review.written),
  edited: toString(review.edited)
} AS review
