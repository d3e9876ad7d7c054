// The reviews of $domain that have the numbers $reviews, in that order.
UNWIND range(0, size($reviews) - 1) AS place
MATCH (review:Review {number: $reviews[place]})-[:ABOUT]->(subject)
USING INDEX SEEK review:Review(number)
WHERE review.domain = $domain
RETURN
  review.key AS review_key, subject.name AS subject, toString(review.date) AS date,
  review.rating AS rating, review.scale AS rating_scale, review.title AS title, review.text AS text
ORDER BY place
