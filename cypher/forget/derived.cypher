// Deletes up to $limit of the nodes that were derived from the reviews of $domain, or edit them.
MATCH (node:Indicator|Candidate|Term|Feature|Subject|Point|Evidence|Spare|Vocabulary|Pack|Edit|PointRule)
WHERE node.domain = $domain
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS done
