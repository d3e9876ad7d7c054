// A domain's leading points of each kind, with their features and two opinions that make each.
UNWIND [['problem', 8], ['request', 3], ['praise', 4]] AS wanted
UNWIND COLLECT {
  MATCH (point:Point {domain: 'games' /* $domain */, kind: wanted[0], hidden: false})
  RETURN point ORDER BY point.reviews DESC LIMIT 8
}[..wanted[1]] AS point
CALL (point) {
  MATCH path = (point)-[:ABOUT]->() RETURN path
  UNION
  MATCH path = (point)<-[:MAKES]-(opinion) RETURN path ORDER BY opinion.confidence DESC LIMIT 2
}
RETURN path
