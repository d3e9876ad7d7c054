// Moves each corrected opinion of $rows to its point, if it has one, and counts $points again.
CALL () {
  UNWIND $rows AS row
  MATCH (opinion:Corrected {id: row.id})
  FOREACH (old IN [(opinion)-[makes:MAKES]->() | makes] | DELETE old)
  WITH opinion, row
  MATCH (point:Point {domain: $domain, name: row.point})
  CREATE (opinion)-[:MAKES]->(point)
}
UNWIND $points AS name
MATCH (point:Point {domain: $domain, name: name})
SET point.reviews = COUNT { MATCH (point)<-[:MAKES]-(opinion) RETURN DISTINCT opinion.review_number }
