// The opinions of $domain that follow a correction, with the point that was found for each, and the
// one that it makes.
MATCH (opinion:Corrected)
WHERE opinion.domain = $domain
RETURN
  opinion.id AS id, opinion.correction AS correction, opinion.found_point AS found_point,
  coalesce(head([(opinion)-[:MAKES]->(point) | point.name]), '') AS point
