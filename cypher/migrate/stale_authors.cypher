// Marks the authors whose ratings have not been summed.
MATCH (author:Author)
WHERE author.rated IS NULL
SET author:Stale
