// The reviews of $domain that another miner than $miner read, as they were given.
MATCH (review:Review {domain: $domain})-[:ABOUT]->(subject:Subject)
WHERE review.key IS NOT NULL AND review.miner <> $miner
RETURN review {
  .key, .text, .id, .title, .author_name, .rating, .helpful, .url, .subject_guessed,
  subject: subject.name,
  author: head([(author)-[:WROTE]->(review) | author.id]),
  date: toString(review.written),
  edited: toString(review.edited)
} AS review
