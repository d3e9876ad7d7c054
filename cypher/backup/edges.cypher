// Every relationship.
MATCH (start)-[edge]->(end)
RETURN elementId(start) AS start, elementId(end) AS end, type(edge) AS type, properties(edge) AS properties
