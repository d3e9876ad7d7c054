// Marks $domain as settled. Unless null, $counts replaces the parts of its evidence with their sum.
// It also notes whether all its ratings are on the scale $thumbs.
MATCH (domain:Domain {name: $domain})
SET domain += $properties, domain.settled = true
WITH domain, COLLECT {
  MATCH (domain)<-[:IN_DOMAIN]-(:Subject)<-[:ABOUT]-(review)
  WHERE review.rating IS NOT NULL
  RETURN DISTINCT coalesce(review.scale = $thumbs, false) LIMIT 2
} AS kinds
SET domain.thumbs = kinds = [true]
WITH domain WHERE $counts IS NOT NULL
CALL () {
  MATCH (part:Evidence {domain: $domain})
  DELETE part
}
CREATE (:Evidence {domain: $domain, counts: $counts})
