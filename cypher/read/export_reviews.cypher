// Every review of $domain.
MATCH (review:Review {domain: $domain})-[:ABOUT]->(subject)
WHERE review.key IS NOT NULL
RETURN
  review.key AS key, review.id AS id, head([(author)-[:WROTE]->(review) | author.id]) AS author,
  review.author_name AS author_name, toString(review.date) AS date, subject.name AS subject,
  review.rating AS rating, review.helpful AS helpful, review.url AS url, review.title AS title,
  review.text AS text, review.english AS english, review.mark AS rating_written,
  review.scale AS rating_scale
ORDER BY key
