// Deletes up to $limit nodes, sparing the store's own markers.
MATCH (node) WHERE NOT node:OprankStore|OprankLock
WITH node LIMIT $limit
DELETE node
RETURN count(*) AS done
