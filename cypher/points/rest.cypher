// The mined reviews of $subject (or of all, for null) that make none of $points: how many, and the
// $top most helpful from $skip on. Unless it is null, none is rated above $highest_rating.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND ($subject IS NULL OR subject.name = $subject)
MATCH (subject)<-[:ABOUT]-(review:Review)
WHERE
  ($highest_rating IS NULL OR review.rating <= $highest_rating) AND review.english
  AND NOT EXISTS { (review)-[:EXPRESSES]->()-[:MAKES]->(point) WHERE point.name IN $points }
WITH review, subject ORDER BY coalesce(review.helpful, 0) DESC, review.key
WITH collect([review, subject]) AS found
RETURN size(found) AS matches, COLLECT {
  UNWIND found[$skip..][..$top] AS one
  WITH one[0] AS review, one[1] AS subject
  RETURN review {
    .rating, .title, .text, review_key: review.key, subject: subject.name,
    date: toString(review.date), rating_scale: review.scale
  }
} AS rows
