// For each of $subjects, the keys of its mined reviews, and their opinions of $kinds as one list a
// column. An opinion that a user corrected or dropped is given as it was mined.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review:Review)
  WHERE review.english
  RETURN collect(review) AS reviews, collect(review.key) AS keys
}
CALL (reviews) {
  UNWIND range(0, size(reviews) - 1) AS place
  WITH place, reviews[place] AS review
  MATCH (review)-[:EXPRESSES|DROPPED]->(opinion)
  WITH place, opinion, CASE
    WHEN opinion:Corrected THEN opinion.as_mined
    ELSE [opinion.orientation, opinion.kind, opinion.term]
  END AS mined
  WHERE mined[1] IN $kinds AND opinion.gist IS NOT NULL
  OPTIONAL MATCH (opinion)-[:MAKES]->(point)
  RETURN {
    review: collect(place), review_number: collect(opinion.review_number), id: collect(opinion.id),
    orientation: collect(mined[0]), kind: collect(mined[1]), term: collect(mined[2]),
    gist: collect(opinion.gist), sentence_key: collect(opinion.sentence_key),
    vector: collect(opinion.vector),
    point: collect(CASE WHEN opinion:Corrected THEN opinion.found_point ELSE coalesce(point.name, '') END)
  } AS opinions
}
RETURN name AS subject, keys, opinions
