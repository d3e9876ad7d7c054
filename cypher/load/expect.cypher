// Notes that $domain will have $more reviews than it has now, and returns how many it has.
MATCH (domain:Domain {name: $domain})
CALL (domain) {
  MATCH (domain)<-[:IN_DOMAIN]-(subject:Subject)
  RETURN sum(COUNT { (subject)<-[:ABOUT]-() }) AS stored
}
SET domain.expected = stored + $more
RETURN stored
