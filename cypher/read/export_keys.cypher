// The next $limit reviews of $domain whose keys follow $after, each as its key, its number and its
// length. Unless it is null, only those of $subject.
MATCH (review:Review {domain: $domain})
USING INDEX SEEK review:Review(domain, key)
WHERE review.key > $after
  AND ($subject IS NULL OR head([(review)-[:ABOUT]->(subject) | subject.name]) = $subject)
// This is the index's own order, so nothing is sorted.
WITH review ORDER BY review.domain, review.key LIMIT $limit
RETURN collect([review.key, review.number, size(review.text)]) AS reviews
