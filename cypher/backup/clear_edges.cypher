// Deletes up to $limit relationships. They go first, as one node may have very many.
MATCH ()-[edge]->()
WITH edge LIMIT $limit
DELETE edge
RETURN count(*) AS done
