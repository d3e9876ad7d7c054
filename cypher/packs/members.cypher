// The nodes and the numbers of the reviews of each of $subjects.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)
  RETURN collect(elementId(review)) AS ids, collect(review.number) AS numbers
}
RETURN name AS subject, ids, numbers
