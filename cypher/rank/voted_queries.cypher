// The queries that helpful votes can grade: each subject and feature with $fewest_reviews or more
// reviews whose votes are known, one of them with $relevant_votes or more.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)
  WHERE review.helpful IS NOT NULL
  MATCH (review)-[:EXPRESSES]->()-[:ON]->(feature)
  WITH feature, count(DISTINCT review) AS reviews, max(review.helpful) AS most_votes
  WHERE reviews >= $fewest_reviews AND most_votes >= $relevant_votes AND feature.score IS NOT NULL
  RETURN feature.name AS feature
}
RETURN subject.name AS subject, feature
ORDER BY feature, subject
