// For each of $subjects, its opinions as one list a column.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-()-[:EXPRESSES]->(opinion)
  WITH opinion {.id, .review_number, .orientation, .kind, .gist, .vector} AS opinion
  RETURN
    collect(opinion.id) AS id,
    collect(opinion.review_number) AS review,
    collect($signs[opinion.orientation]) AS sign,
    collect(coalesce(opinion.kind IN $kinds, false)) AS is_particular,
    collect(coalesce(opinion.gist, '')) AS gist,
    collect(coalesce(opinion.vector, '')) AS vector
}
RETURN name AS subject, id, review, sign, is_particular, gist, vector
