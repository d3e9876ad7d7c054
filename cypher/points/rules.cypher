// What users said of the points of $domain, the oldest first.
MATCH (rule:PointRule {domain: $domain})
RETURN
  rule.name AS name, rule.kind AS kind, rule.sentences AS sentences, rule.examples AS examples,
  rule.new_name AS new_name, rule.into AS into, rule.hidden AS hidden
ORDER BY rule.place
