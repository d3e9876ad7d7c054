// Replaces the correction $id of $domain with $rows, one or none, and marks the domain as edited.
MATCH (domain:Domain {name: $domain})
SET domain.edited = true
WITH domain
CALL () {
  MATCH (correction:Correction {domain: $domain, id: $id})
  DELETE correction
}
UNWIND $rows AS row
CREATE (correction:Correction)
SET correction = row, correction.domain = $domain
