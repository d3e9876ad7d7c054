// The opinions $ids as they were mined, with the point that was last found for each, one list a column.
UNWIND $ids AS id
CALL (id) {
  MATCH (opinion:Opinion {id: id}) RETURN opinion
  UNION ALL
  MATCH (opinion:Corrected:Dropped {id: id}) USING INDEX SEEK opinion:Corrected(id) RETURN opinion
}
WITH opinion, coalesce(opinion.as_mined, [opinion.orientation, opinion.kind, opinion.term]) AS mined
WITH opinion, mined, CASE
  WHEN NOT opinion:Corrected THEN opinion.feature
  WHEN EXISTS { (subject:Subject {domain: $domain, name: opinion.subject}) WHERE mined[2] IN subject.own_terms } THEN null
  ELSE head([(:Term {domain: $domain, text: mined[2]})-[:MEANS]->(feature) | feature.name])
END AS feature
RETURN
  collect(opinion.id) AS id, collect(opinion.review_number) AS review, collect(mined[1]) AS kind,
  collect(mined[2]) AS term, collect(coalesce(feature, 'overall')) AS feature,
  collect(coalesce(opinion.found_point, head([(opinion)-[:MAKES]->(point) | point.name]), '')) AS point,
  collect(opinion:Corrected) AS is_corrected
