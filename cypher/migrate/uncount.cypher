// Marks the subjects whose tables are in an older layout.
MATCH (subject:Subject)-[stored:IN_DOMAIN]->(domain:Domain)
WHERE domain.settled IS NOT NULL AND stored.key IS NULL
SET subject:Uncounted
