// Every relationship, as columns of up to $most. They are found from their nodes, a few hundred at
// a time, as their own ids are far apart in some editions of Neo4j.
MATCH (any)
WITH DISTINCT id(any) / 500 * 500 AS first
CALL (first) {
  MATCH (start) WHERE id(start) IN range(first, first + 499)
  MATCH (start)-[edge]->(end)
  RETURN collect(id(start)) AS starts, collect(id(end)) AS ends, collect(edge) AS edges
}
UNWIND range(0, size(edges) - 1, $most) AS place
WITH starts[place..place + $most] AS start, ends[place..place + $most] AS end, edges[place..place + $most] AS some
RETURN start, end, [edge IN some | type(edge)] AS type, [edge IN some | properties(edge)] AS properties
