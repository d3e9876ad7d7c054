// For each of $subjects, its opinions as one list a column. A day is Python's ordinal, or 0.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)
  WITH review, review.key AS key, coalesce(duration.inDays(date('0001-01-01'), review.date).days + 1, 0) AS day
  MATCH (review)-[:EXPRESSES]->(opinion)
  WITH key, day, opinion {.id, .orientation, .kind, .gist, .vector} AS opinion
  RETURN
    collect(opinion.id) AS id,
    collect(key) AS review,
    collect(day) AS day,
    collect($signs[opinion.orientation]) AS sign,
    collect(coalesce(opinion.kind IN $kinds, false)) AS is_particular,
    collect(coalesce(opinion.gist, '')) AS gist,
    collect(coalesce(opinion.vector, '')) AS vector
}
RETURN name AS subject, id, review, day, sign, is_particular, gist, vector
