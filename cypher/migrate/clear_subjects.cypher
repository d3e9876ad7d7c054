// From format 5: deletes the older tables of up to $limit subjects.
MATCH (:Subject)-[stored:IN_DOMAIN]->(domain:Domain)
WHERE domain.settled IS NOT NULL AND keys(stored) <> []
WITH stored LIMIT $limit
SET stored = {}
RETURN count(*) AS done
