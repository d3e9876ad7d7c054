// Makes each opinion of $rows follow its correction: `values` are its orientation, kind and term.
// One without a correction goes back to what it was mined as.
UNWIND $rows AS row
CALL (row) {
  MATCH (opinion:Opinion {id: row.id}) RETURN opinion
  UNION
  MATCH (opinion:Corrected {id: row.id}) RETURN opinion
}
WITH row, opinion, [opinion.orientation, coalesce(opinion.kind, ''), opinion.term] AS now
WHERE
  row.correction IS NULL OR coalesce(opinion.correction, '') <> row.correction
  OR row.values <> now OR row.drop <> opinion:Dropped
MATCH (opinion)<-[expressed:EXPRESSES|DROPPED]-(review)
WITH *, coalesce(row.values, opinion.as_mined) AS values, coalesce(opinion.as_mined, now) AS mined
SET
  opinion:Corrected, opinion.correction = row.correction, opinion.as_mined = mined,
  opinion.orientation = values[0], opinion.kind = nullIf(values[1], ''), opinion.term = values[2]
DELETE expressed
FOREACH (_ IN CASE WHEN row.correction IS NULL THEN [1] ELSE [] END |
  REMOVE opinion:Corrected, opinion.as_mined
)
FOREACH (_ IN CASE WHEN row.drop THEN [] ELSE [1] END |
  SET opinion:Opinion
  REMOVE opinion:Dropped
  CREATE (review)-[:EXPRESSES]->(opinion)
)
FOREACH (_ IN CASE WHEN row.drop THEN [1] ELSE [] END |
  SET opinion:Dropped
  REMOVE opinion:Opinion
  CREATE (review)-[:DROPPED]->(opinion)
)
