// Puts the opinions of each of $rows on the feature that it names, or on none.
UNWIND $rows AS row
OPTIONAL MATCH (feature:Feature {domain: $domain, name: row.name})
UNWIND row.ids AS id
OPTIONAL MATCH (counted:Opinion {id: id})
WITH feature, CASE WHEN counted IS NULL THEN head(COLLECT {
  MATCH (dropped:Corrected {id: id}) RETURN dropped
}) ELSE counted END AS opinion
WHERE opinion IS NOT NULL
FOREACH (old IN [(opinion)-[on:ON]->() | on] | DELETE old)
SET opinion.feature = feature.name
WITH opinion, feature WHERE feature IS NOT NULL
CREATE (opinion)-[:ON]->(feature)
