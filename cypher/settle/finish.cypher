// Marks $domain as settled. Unless null, $counts replaces the parts of its evidence with their sum.
MATCH (domain:Domain {name: $domain})
SET domain += $properties, domain.settled = true
WITH domain WHERE $counts IS NOT NULL
CALL () {
  MATCH (part:Evidence {domain: $domain})
  DELETE part
}
CREATE (:Evidence {domain: $domain, counts: $counts})
