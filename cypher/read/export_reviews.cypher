// The reviews of $domain with these $keys, in order, each as a list of its values.
UNWIND $keys AS key
MATCH (review:Review {domain: $domain, key: key})
USING INDEX SEEK review:Review(domain, key)
WITH review ORDER BY key
RETURN collect([
  review.key, review.id, head([(author)-[:WROTE]->(review) | author.id]), review.author_name,
  toString(review.date), head([(review)-[:ABOUT]->(subject) | subject.name]), review.rating,
  review.helpful, review.url, review.title, review.text, review.english, review.mark, review.scale,
  review.number
]) AS reviews
