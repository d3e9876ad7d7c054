// The packed table $part of $subjects, or of all for null. One that is not yet counted has none.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND ($subjects IS NULL OR subject.name IN $subjects)
MATCH (subject)-[stored:IN_DOMAIN]->()
WHERE stored.key IS NOT NULL
WITH subject.name AS name, coalesce(stored[$part], '') AS packed ORDER BY name
RETURN collect(name) AS subjects, collect(packed) AS tables
