// For each of $subjects, what each review makes of each feature, as one list a column.
// Ratings are in hundredths; an unknown month or rating is 0.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)-[:EXPRESSES]->(opinion)
  WITH review, opinion.feature AS feature,
    sum($signs[opinion.orientation]) AS sum
  WHERE feature IS NOT NULL
  RETURN
    collect(feature) AS feature,
    collect(review.key) AS review,
    collect(sum) AS sum,
    collect(coalesce(review.date.year * 12 + review.date.month - 1, 0)) AS month,
    collect(coalesce(toInteger(round(100 * review.rating)), 0)) AS rating
}
RETURN name AS subject, feature, review, sum, month, rating
