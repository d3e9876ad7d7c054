// The size of every domain.
MATCH (domain:Domain)
WHERE domain.settled IS NOT NULL
CALL (domain) {
  MATCH (domain)<-[:IN_DOMAIN]-(subject:Subject)
  RETURN count(subject) AS subjects, sum(COUNT { (subject)<-[:ABOUT]-() }) AS reviews
}
CALL (domain) {
  MATCH (domain)<-[:IN_DOMAIN]-(feature:Feature)
  RETURN count(feature.score) AS features, sum(COUNT { (feature)<-[:ON]-() }) AS opinions
}
RETURN
  domain.name AS domain, subjects, reviews, opinions, features,
  domain.class_concept AS class_word, domain.period AS period
ORDER BY domain
