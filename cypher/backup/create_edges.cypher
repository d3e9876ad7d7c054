// Creates a relationship for each place in $start, $end, $type and $properties.
UNWIND range(0, size($type) - 1) AS place
MATCH (start) WHERE id(start) = $start[place]
MATCH (end) WHERE id(end) = $end[place]
CREATE (start)-[edge:$($type[place])]->(end)
SET edge = $properties[place]
