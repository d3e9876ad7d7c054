// From format 5: deletes what is now worked out from packs, of up to $limit nodes.
MATCH (node:Person|Point|Domain)
WHERE CASE
  WHEN node:Person THEN node.id IS NOT NULL AND node.rated IS NOT NULL AND node.stars IS NOT NULL
  WHEN node:Point THEN node.domain IS NOT NULL AND node.term IS NOT NULL
  ELSE node.settled IS NOT NULL AND node.corrections IS NOT NULL
END
WITH node LIMIT $limit
REMOVE node.rated, node.stars, node.term, node.corrections
RETURN count(*) AS done
