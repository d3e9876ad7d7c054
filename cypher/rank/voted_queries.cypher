// The queries that helpful votes can grade: each subject and feature with $fewest_reviews or more
// reviews whose votes are known, one of them with $relevant_votes or more.
MATCH (subject:Subject {domain: $domain})-[tally:HAS_FEATURE]->(feature)
WHERE
  subject.name IS NOT NULL AND feature.score IS NOT NULL
  AND tally.positive + tally.negative + tally.neutral >= $fewest_reviews
MATCH (opinion:Opinion {domain: $domain, subject: subject.name, feature: feature.name})
MATCH (opinion)<-[:EXPRESSES]-(review)
WHERE review.helpful IS NOT NULL
WITH subject, feature, count(DISTINCT review) AS reviews, max(review.helpful) AS most_votes
WHERE reviews >= $fewest_reviews AND most_votes >= $relevant_votes
RETURN subject.name AS subject, feature.name AS feature
ORDER BY feature, subject
