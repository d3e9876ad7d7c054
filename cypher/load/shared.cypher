// The domains that already have one of $subjects, or share $reviews ({key, author, start of text}).
// Unrelated files can both hold "Great!" under id 7, so one short text alone proves nothing.
MATCH (domain:Domain)
CALL (domain) {
  UNWIND $reviews AS given
  MATCH (review:Review {domain: domain.name, key: given.key})
  WITH given, review.text STARTS WITH given.start AS same_start,
    EXISTS { (author)-[:WROTE]->(review) WHERE author.id = given.author } AS same_author
  WHERE same_start OR same_author
  RETURN count(*) AS shared, max(same_author OR size(given.start) >= $telling_length) AS telling
}
WITH domain WHERE
  telling
  OR 2 * shared > size($reviews)
  OR EXISTS { UNWIND $subjects AS name MATCH (:Subject {domain: domain.name, name: name}) }
RETURN domain.name AS name
ORDER BY name
