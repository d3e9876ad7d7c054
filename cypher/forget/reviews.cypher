// The reviews by $person (only those with $keys, unless null) or, if that is null, those of $domain
// (and of $subject, unless null).
CALL () {
  MATCH (:Person {id: $person})-[:WROTE]->(review)
  WHERE $keys IS NULL OR review.key IN $keys
  RETURN review
  UNION ALL
  MATCH (subject:Subject {domain: $domain})<-[:ABOUT]-(review)
  WHERE subject.name IS NOT NULL AND ($subject IS NULL OR subject.name = $subject)
  RETURN review
}
RETURN
  review.domain AS domain, collect(review.key) AS keys,
  sum(COUNT { (review)-[:EXPRESSES]->() }) AS opinions,
  sum(COUNT { (review)-[:EXPRESSES|DROPPED]->(:Corrected) }) AS corrections
