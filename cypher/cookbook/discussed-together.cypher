// The features that come up in the same reviews as this one.
MATCH (feature:Feature {name: 'combat' /* $feature */})<-[:ON]-()<-[:EXPRESSES]-(review)
WITH DISTINCT feature, review
MATCH (review)-[:EXPRESSES]->()-[:ON]->(other)
WHERE other <> feature AND other.score IS NOT NULL
RETURN other.name AS feature, count(DISTINCT review) AS reviews
ORDER BY reviews DESC, feature LIMIT 20 /* $top */
