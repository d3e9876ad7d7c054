// The subjects of $domain (or of all, for null), the most reviewed first.
MATCH (subject:Subject)-[:IN_DOMAIN]->(domain:Domain)
WHERE $domain IS NULL OR domain.name = $domain
RETURN domain.name AS domain, subject.name AS subject, COUNT { (subject)<-[:ABOUT]-() } AS reviews
ORDER BY reviews DESC, subject, domain
