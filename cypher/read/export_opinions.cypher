// Every opinion of $domain, in the order of the reviews' keys and then of the text.
MATCH (review:Review {domain: $domain})-[:EXPRESSES]->(opinion)
WHERE review.key IS NOT NULL
RETURN
  opinion.id AS id, opinion.author AS author, toString(opinion.date) AS date, opinion.site AS site,
  opinion.sentence AS sentence, opinion.subject AS subject, opinion.orientation AS orientation,
  opinion.feature AS feature, review.id AS review, review.key AS review_key,
  opinion.start AS start, opinion.end AS end, opinion.opinion_words AS opinion_words,
  opinion.confidence AS confidence
ORDER BY review.key, opinion.sentence_start, start, id
