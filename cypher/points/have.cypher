// Whether each of $names finds a point of $domain.
MATCH (point:Point {domain: $domain})
WHERE point.name IS NOT NULL
UNWIND point.names AS name
WITH DISTINCT name WHERE name IN $names
RETURN count(name) = size($names) AS have
