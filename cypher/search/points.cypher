// The $most points that the opinions $ids make oftenest, with their reviews: unless null, only
// those of $subject, and those numbered $reviews.
UNWIND $ids AS id
MATCH (:Opinion {id: id})-[:MAKES]->(point)
WHERE NOT point.hidden
WITH point, count(*) AS matching
ORDER BY matching DESC, point.name LIMIT $most
RETURN point.name AS point, point.kind AS kind, matching, CASE
  WHEN $subject IS NULL AND $reviews IS NULL THEN point.reviews
  ELSE COUNT {
    MATCH (point)<-[:MAKES]-(opinion)
    WHERE
      ($subject IS NULL OR opinion.subject = $subject)
      AND ($reviews IS NULL OR opinion.review_number IN $reviews)
    RETURN DISTINCT opinion.review_number
  }
END AS reviews
