// Gives each opinion of $rows the point that it now makes, if any.
UNWIND $rows AS row
MATCH (opinion:Opinion {id: row.id})
FOREACH (old IN [(opinion)-[makes:MAKES]->() | makes] | DELETE old)
WITH opinion, row
MATCH (point:Point {domain: $domain, name: row.point})
CREATE (opinion)-[:MAKES]->(point)
