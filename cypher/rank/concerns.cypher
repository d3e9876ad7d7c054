// The features and points of $domain that $user has written of or marked useful, or whose name is
// one of their interests. With each, in how many reviews, and how many opinions it has in all.
MATCH (user:Person {id: $user})
USING INDEX SEEK user:Person(id)
CALL (user) {
  CALL (user) {
    MATCH (user)-[:WROTE]->(review {domain: $domain})-[:EXPRESSES]->()-[:ON|MAKES]->(topic)
    RETURN topic, review, 'written' AS source
    UNION
    MATCH (user)-[judged:JUDGED]->(opinion {domain: $domain})-[:ON|MAKES]->(topic)
    WHERE judged.relevance > 0
    MATCH (opinion)<-[:EXPRESSES]-(review)
    RETURN topic, review, 'useful' AS source
  }
  RETURN topic, source, count(review) AS times
  UNION ALL
  UNWIND $features AS name
  MATCH (topic:Feature {domain: $domain, name: name})
  RETURN topic, 'named' AS source, 1 AS times
  UNION ALL
  MATCH (user)-[:INTERESTED_IN]->(interest)
  MATCH (topic:Point {domain: $domain, name: interest.name})
  RETURN topic, 'named' AS source, 1 AS times
}
RETURN
  topic:Point AS is_point, topic.name AS name, source, times,
  CASE WHEN topic:Point THEN topic.reviews ELSE topic.positive + topic.negative + topic.neutral END AS size
