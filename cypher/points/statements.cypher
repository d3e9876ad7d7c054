// For each of $subjects, its mined reviews and their opinions of $kinds, as one list a column.
// Ratings are in hundredths; an unknown month or rating is 0.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review:Review)
  WHERE review.english
  RETURN collect(review) AS reviews, {
    key: collect(review.key),
    month: collect(coalesce(review.date.year * 12 + review.date.month - 1, 0)),
    rating: collect(coalesce(toInteger(round(100 * review.rating)), 0))
  } AS review_columns
}
CALL (reviews) {
  UNWIND range(0, size(reviews) - 1) AS place
  WITH place, reviews[place] AS review
  MATCH (review)-[:EXPRESSES]->(opinion)
  WHERE opinion.kind IN $kinds AND opinion.gist IS NOT NULL
  OPTIONAL MATCH (opinion)-[:MAKES]->(point)
  RETURN {
    review: collect(place), id: collect(opinion.id), kind: collect(opinion.kind),
    orientation: collect(opinion.orientation), gist: collect(opinion.gist),
    term: collect(opinion.term), sentence_key: collect(opinion.sentence_key),
    vector: collect(opinion.vector), point: collect(coalesce(point.name, ''))
  } AS opinion_columns
}
RETURN name AS subject, review_columns, opinion_columns
