// Replaces the point rules of $domain with $rows, and marks it as having edits to take up.
MATCH (domain:Domain {name: $domain})
SET domain.edited = true
WITH domain
CALL () {
  MATCH (rule:PointRule {domain: $domain})
  DELETE rule
}
UNWIND $rows AS row
CREATE (rule:PointRule)
SET rule = row, rule.domain = $domain
