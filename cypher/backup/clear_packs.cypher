// Deletes up to $limit packs. They go a few at a time, as a transaction holds what it deletes.
MATCH (pack:Pack)
WITH pack LIMIT $limit
DELETE pack
RETURN count(*) AS done
