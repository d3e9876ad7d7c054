// The hubs of the HITS graph: the words and patterns that best point to features.
MATCH (indicator:Indicator)
RETURN
  indicator.domain AS domain, indicator.kind AS kind, indicator.text AS indicator,
  indicator.hub AS hub, COUNT { (indicator)-[:INDICATES]->() } AS candidates
ORDER BY hub DESC, indicator LIMIT 20 /* $top */
