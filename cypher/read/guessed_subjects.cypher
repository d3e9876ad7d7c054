// The subjects that were named after a file, with their domains.
MATCH (subject:Subject)-[:IN_DOMAIN]->(domain:Domain)
WHERE head(COLLECT { MATCH (subject)<-[:ABOUT]-(review) RETURN review.subject_guessed LIMIT 1 })
RETURN domain.name AS domain, subject.name AS subject, COUNT { (subject)<-[:ABOUT]-() } AS reviews
ORDER BY subject, domain
