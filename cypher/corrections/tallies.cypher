// For each subject and term of $rows: the feature that it counts under there, how that stands, and
// its opinions in that subject by term, orientation and month.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.subject})
WITH row, subject, CASE WHEN row.term IN subject.own_terms THEN '' ELSE row.term END AS text
MATCH (:Term {domain: $domain, text: text})-[:MEANS]->(feature)
WITH subject, feature, collect(row.term) AS terms
CALL (subject, feature) {
  MATCH (opinion:Opinion {domain: $domain, subject: subject.name, feature: feature.name})
  USING INDEX SEEK opinion:Opinion(domain, subject, feature)
  WITH
    opinion.term AS term, opinion.orientation AS orientation,
    coalesce(left(toString(opinion.date), 7), '') AS month, count(*) AS opinions
  RETURN collect([term, orientation, month, opinions]) AS opinions, collect(DISTINCT term) AS used
}
RETURN
  subject.name AS subject, feature.name AS name, terms, opinions,
  feature {.positive, .negative, .neutral, .confidence, .weight, .hidden} AS feature,
  coalesce(head([(subject)-[tally:HAS_FEATURE]->(feature) | tally.confidence]), 0.0) AS confidence,
  COLLECT {
    UNWIND used AS term
    MATCH (:Term {domain: $domain, text: term})-[:MEANS]->(its)
    WITH DISTINCT its
    UNWIND its.names AS spelling
    RETURN spelling
  } AS spellings
