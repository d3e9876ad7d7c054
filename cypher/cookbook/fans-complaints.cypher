// What people complain of even when they give four stars or more.
MATCH (review:Review)-[:EXPRESSES]->(:Opinion {orientation: 'negative'})-[:ON]->(feature)
WHERE review.rating >= 4 AND feature.score IS NOT NULL
RETURN feature.domain AS domain, feature.name AS feature, count(DISTINCT review) AS reviews
ORDER BY reviews DESC, feature LIMIT 20 /* $top */
