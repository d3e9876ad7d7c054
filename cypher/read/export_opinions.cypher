// Every opinion of $domain, in the order of the reviews' keys and then of the text. Unless
// they are null, only those of $subject, and of the reviews numbered $reviews.
MATCH (review:Review {domain: $domain})-[:EXPRESSES]->(opinion)
WHERE
  review.key IS NOT NULL AND ($reviews IS NULL OR review.number IN $reviews)
  AND ($subject IS NULL OR opinion.subject = $subject)
RETURN
  opinion.id AS id, opinion.author AS author, toString(opinion.date) AS date, opinion.site AS site,
  opinion.sentence AS sentence, opinion.subject AS subject, opinion.orientation AS orientation,
  opinion.feature AS feature, review.id AS review, review.key AS review_key,
  // The offsets are places in the review's text.
  CASE WHEN opinion.in_title IS NULL THEN opinion.start END AS start,
  CASE WHEN opinion.in_title IS NULL THEN opinion.end END AS end,
  opinion.opinion_words AS opinion_words,
  opinion.confidence AS confidence, opinion.kind AS kind, opinion.phrase AS phrase,
  opinion.in_title IS NOT NULL AS in_title,
  head([(opinion)-[:MAKES]->(point) | point.name]) AS point, review.rating AS rating,
  review.number AS number
ORDER BY review.key, in_title, opinion.sentence_start, start, id
