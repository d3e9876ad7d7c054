// The domains that already have one of $subjects, or share $reviews ({key, author, start of text}).
// Unrelated files can both hold "Great!" under id 7, so one short text alone proves nothing.
// $texts ({key, name, day}) find reviews that another export of them keyed otherwise.
MATCH (domain:Domain)
CALL (domain) {
  UNWIND $reviews AS given
  MATCH (review:Review {domain: domain.name, key: given.key})
  USING INDEX SEEK review:Review(domain, key)
  WITH given, review.text STARTS WITH given.start AS same_start,
    EXISTS { (author)-[:WROTE]->(review) WHERE author.id = given.author } AS same_author
  WHERE same_start OR same_author
  RETURN count(*) AS shared, max(same_author OR size(given.start) >= $telling_length) AS telling
}
WITH domain WHERE
  telling
  OR 2 * shared > size($reviews)
  OR EXISTS {
    UNWIND $texts AS given
    MATCH (review:Review {domain: domain.name, text_key: given.key})
    USING INDEX SEEK review:Review(domain, text_key)
    WHERE review.author_name = given.name OR review.date = given.day
  }
  OR EXISTS { UNWIND $subjects AS name MATCH (:Subject {domain: domain.name, name: name}) }
RETURN domain.name AS name
ORDER BY name
