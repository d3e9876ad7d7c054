// Deletes $person, and the interests that only they had.
MATCH (person:Person {id: $person})
CALL (person) {
  MATCH (person)-[:KNOWS|TRUSTS]-(other)
  SET other:Stale
}
CALL (person) {
  MATCH (person)-[:INTERESTED_IN]->(interest)
  WHERE COUNT { (interest)<--() } = 1
  DETACH DELETE interest
}
DETACH DELETE person
