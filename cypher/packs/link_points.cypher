// Has the opinions of each of $rows make the point that it names, or none.
UNWIND $rows AS row
OPTIONAL MATCH (point:Point {domain: $domain, name: row.name})
UNWIND row.ids AS id
OPTIONAL MATCH (counted:Opinion {id: id})
WITH point, CASE WHEN counted IS NULL THEN head(COLLECT {
  MATCH (dropped:Corrected {id: id}) RETURN dropped
}) ELSE counted END AS opinion
WHERE opinion IS NOT NULL
FOREACH (old IN [(opinion)-[makes:MAKES]->() | makes] | DELETE old)
WITH opinion, point WHERE point IS NOT NULL
CREATE (opinion)-[:MAKES]->(point)
