// The $most points that the opinions $ids make oftenest, with their reviews of $subject, or of all.
UNWIND $ids AS id
MATCH (:Opinion {id: id})-[:MAKES]->(point)
WHERE NOT point.hidden
WITH point, count(*) AS matching
ORDER BY matching DESC, point.name LIMIT $most
RETURN point.name AS point, point.kind AS kind, matching, CASE
  WHEN $subject IS NULL THEN point.reviews
  ELSE COUNT {
    MATCH (point)<-[:MAKES]-(opinion {subject: $subject})<-[:EXPRESSES]-(review)
    RETURN DISTINCT review
  }
END AS reviews
