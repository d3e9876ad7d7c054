// The packed table $part of $subjects, or of all for null; then the domain's state once it is read.
CALL () {
  MATCH (subject:Subject {domain: $domain})
  WHERE subject.name IS NOT NULL AND ($subjects IS NULL OR subject.name IN $subjects)
  MATCH (subject)-[stored:IN_DOMAIN]->()
  WITH subject.name AS name, coalesce(stored[$part], '') AS packed ORDER BY name
  RETURN collect(name) AS subjects, collect(packed) AS tables
}
RETURN subjects, tables, head(COLLECT {
  MATCH (domain:Domain {name: $domain, settled: true}) RETURN domain.counted
}) AS counted
