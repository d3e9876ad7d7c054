// Deletes up to $limit tables. They go a few at a time, as a transaction holds what it deletes.
MATCH (table:Table)
WITH table LIMIT $limit
DELETE table
RETURN count(*) AS done
