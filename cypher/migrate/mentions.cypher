// Each of $subjects that has no table of points, with its older one and the opinions that make any.
UNWIND $subjects AS name
MATCH (subject:Subject {domain: $domain, name: name})-[stored:IN_DOMAIN]->()
WHERE stored.points IS NULL
RETURN name AS subject, coalesce(stored.mentions, '') AS mentions, COLLECT {
  MATCH (subject)<-[:ABOUT]-()-[:EXPRESSES]->(opinion)-[:MAKES]->(point)
  RETURN [opinion.id, opinion.review_number, opinion.orientation, point.name]
} AS made
