// The reviews of $domain with these $keys, in order, each as a list of its values and a list of its
// opinions' values, in the order of the text.
UNWIND $keys AS key
MATCH (review:Review {domain: $domain, key: key})
USING INDEX SEEK review:Review(domain, key)
WITH key, review ORDER BY key
CALL (review) {
  MATCH (review)-[:EXPRESSES]->(node)
  // A projection reads the properties in one pass, where each `node.name` would take a pass.
  WITH head([(node)-[:MAKES]->(point) | point.name]) AS point, node {
    .id, .sentence, .orientation, .feature, .start, .end, .opinion_words, .confidence, .kind,
    .phrase, .in_title, .sentence_start
  } AS opinion
  WITH
    opinion, point, opinion.in_title IS NOT NULL AS in_title,
    // The offsets are places in the review's text.
    CASE WHEN opinion.in_title IS NULL THEN opinion.start END AS start,
    CASE WHEN opinion.in_title IS NULL THEN opinion.end END AS end
  ORDER BY in_title, opinion.sentence_start, start, opinion.id
  RETURN collect([
    opinion.id, opinion.sentence, opinion.orientation, opinion.feature, start, end,
    opinion.opinion_words, opinion.confidence, opinion.kind, opinion.phrase, in_title, point
  ]) AS opinions
}
RETURN collect([
  head([(author)-[:WROTE]->(review) | author.id]), toString(review.date), review.url,
  head([(review)-[:ABOUT]->(subject) | subject.name]), review.id, key, review.rating, review.number
]) AS reviews, collect(opinions) AS opinions
