// Every opinion of $domain, in the order of the reviews' keys and then of the text.
MATCH (review:Review {domain: $domain})-[:EXPRESSES]->(opinion)
WHERE review.key IS NOT NULL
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
  head([(opinion)-[:MAKES]->(point) | point.name]) AS point, review.rating AS rating
ORDER BY review.key, in_title, opinion.sentence_start, start, id
