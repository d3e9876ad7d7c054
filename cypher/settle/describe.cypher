// Sets the $class_concept of $domain, and notes whether all its ratings are on the scale $thumbs.
MATCH (domain:Domain {name: $domain})
WITH domain, COLLECT {
  MATCH (domain)<-[:IN_DOMAIN]-(:Subject)<-[:ABOUT]-(review)
  WHERE review.rating IS NOT NULL
  RETURN DISTINCT coalesce(review.scale = $thumbs, false) LIMIT 2
} AS kinds
SET domain.class_concept = $class_concept, domain.thumbs = kinds = [true]
