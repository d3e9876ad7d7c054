// For each of $subjects, its reviews and what each makes of each feature, as one list a column.
// Ratings are in hundredths, and a day is Python's ordinal. An unknown one is 0.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)
  RETURN {
    review: collect(review.number),
    day: collect(coalesce(duration.inDays(date('0001-01-01'), review.date).days + 1, 0)),
    rating: collect(coalesce(toInteger(round(100 * review.rating)), 0)),
    helpful: collect(coalesce(review.helpful, 0)),
    mined: collect(review.english),
    fields: collect([key IN keys(review) WHERE key STARTS WITH 'field_' | [key, review[key]]])
  } AS reviews
}
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)-[:EXPRESSES]->(opinion)
  WITH opinion {.review_number, .feature, .orientation} AS opinion
  WHERE opinion.feature IS NOT NULL
  RETURN {
    review: collect(opinion.review_number),
    feature: collect(opinion.feature),
    sign: collect($signs[opinion.orientation])
  } AS opinions
}
RETURN name AS subject, reviews, opinions
