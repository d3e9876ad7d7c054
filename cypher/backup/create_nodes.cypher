// Creates a node for each place in $labels and $properties, and returns their ids in that order.
UNWIND range(0, size($labels) - 1) AS place
CREATE (node:$($labels[place]))
SET node = $properties[place]
WITH node ORDER BY place
RETURN collect(id(node)) AS ids
