// Replaces the parts of the evidence of $domain with $counts, their sum.
CALL () {
  MATCH (part:Evidence {domain: $domain})
  DELETE part
}
CREATE (:Evidence {domain: $domain, counts: $counts})
