// Changes what mining does not depend on, such as the ratings and votes, of the reviews $rows.
UNWIND $rows AS row
MATCH (review:Review {domain: $domain, key: row.review.key})-[:ABOUT]->(subject)
USING INDEX SEEK review:Review(domain, key)
FOREACH (name IN [key IN keys(review) WHERE key STARTS WITH 'field_' AND row.review[key] IS NULL] |
  REMOVE review[name]
)
SET review += row.review, review.edited = localdatetime(row.edited), subject:Uncounted
FOREACH (author IN [(person)-[:WROTE]->(review) | person] | SET author:Stale)
FOREACH (opinion IN [(review)-[:EXPRESSES|DROPPED]->(each) | each] | SET opinion.site = review.url)
