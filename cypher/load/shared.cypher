// How many of $reviews ({key, author, start of text}) each of $domains has, and whether it is sure
// to be about the same things, as it is if it has one of $subjects.
// Unrelated files can both hold "Great!" under id 7, so one short text alone proves nothing.
// $texts ({key, name, day}) find reviews that another export of them keyed otherwise.
MATCH (domain:Domain) WHERE domain.name IN $domains
CALL (domain) {
  UNWIND $reviews AS given
  MATCH (review:Review {domain: domain.name, key: given.key})
  USING INDEX SEEK review:Review(domain, key)
  WITH given, review.text STARTS WITH given.start AS same_start,
    EXISTS { (author)-[:WROTE]->(review) WHERE author.id = given.author } AS same_author
  WHERE same_start OR same_author
  RETURN count(*) AS shared, max(same_author OR size(given.start) >= $telling_length) AS telling
}
RETURN domain.name AS name, shared,
  coalesce(telling, false)
  OR EXISTS {
    UNWIND $texts AS given
    MATCH (review:Review {domain: domain.name, text_key: given.key})
    USING INDEX SEEK review:Review(domain, text_key)
    WHERE review.author_name = given.name OR review.date = given.day
  }
  OR EXISTS { UNWIND $subjects AS name MATCH (:Subject {domain: domain.name, name: name}) }
  AS is_sure
