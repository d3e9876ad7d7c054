// Gives each opinion of $rows the point that was found for it, if any. One that a user corrected
// only notes it.
UNWIND $rows AS row
CALL (row) {
  MATCH (opinion:Opinion {id: row.id})
  WHERE NOT opinion:Corrected
  FOREACH (old IN [(opinion)-[makes:MAKES]->() | makes] | DELETE old)
  WITH opinion
  MATCH (point:Point {domain: $domain, name: row.point})
  CREATE (opinion)-[:MAKES]->(point)
}
CALL (row) {
  MATCH (opinion:Corrected {id: row.id})
  SET opinion.found_point = row.point
}
