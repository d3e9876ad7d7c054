// The opinions of $domain that users corrected, and the point that each makes now, if any.
MATCH (opinion:Corrected)
WHERE opinion.domain = $domain
RETURN
  opinion.id AS id, opinion.review_number AS review, $signs[opinion.orientation] AS sign,
  head([(opinion)-[:MAKES]->(point) | point.name]) AS point
ORDER BY id
