// Every node but the store's own markers, as columns of up to $most. Only one group's properties
// are in memory at a time, so the larger a node can be, the fewer go together.
MATCH (any)
WITH DISTINCT id(any) / $most * $most AS first
CALL (first) {
  MATCH (node) WHERE id(node) IN range(first, first + $most - 1) AND NOT node:OprankStore|OprankLock
  WITH node, CASE
    WHEN node:Opinion|Person|Feature|Term|Candidate|Indicator THEN $most
    WHEN node:Review THEN 100
    ELSE 1
  END AS span
  RETURN span, id(node) / span AS group, collect(node) AS nodes
}
RETURN
  [node IN nodes | id(node)] AS id, [node IN nodes | labels(node)] AS labels,
  [node IN nodes | properties(node)] AS properties
