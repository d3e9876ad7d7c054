// Every review of $domain. Unless they are null, only those of $subject, and those numbered $reviews.
MATCH (review:Review {domain: $domain})-[:ABOUT]->(subject)
WHERE
  review.key IS NOT NULL AND ($reviews IS NULL OR review.number IN $reviews)
  AND ($subject IS NULL OR subject.name = $subject)
RETURN
  review.key AS key, review.id AS id, head([(author)-[:WROTE]->(review) | author.id]) AS author,
  review.author_name AS author_name, toString(review.date) AS date, subject.name AS subject,
  review.rating AS rating, review.helpful AS helpful, review.url AS url, review.title AS title,
  review.text AS text, review.english AS english, review.mark AS rating_written,
  review.scale AS rating_scale, review.number AS number
ORDER BY key
