// The subjects of $domain whose stored verdicts are missing or out of date. Linking an opinion
// drops its subject's verdicts; any other change to its reviews shows in these totals.
MATCH (subject:Subject)-[stored:IN_DOMAIN]->(:Domain {name: $domain})
CALL (subject) {
  MATCH (subject)<-[:ABOUT]-(review)
  WITH review, toInteger(round(100 * review.rating)) AS rating
  RETURN [
    count(rating), sum(rating), sum(rating * rating), sum(COUNT { (review)-[:EXPRESSES]->() })
  ] AS totals
}
WITH subject, totals WHERE stored.verdicts IS NULL OR stored.totals <> totals
RETURN subject.name AS subject, totals
