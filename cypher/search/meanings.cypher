// The packed vectors of $subjects, or of all for null. $known maps subjects to the keys of the
// tables that the caller has, which come back as null.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND ($subjects IS NULL OR subject.name IN $subjects)
MATCH (subject)-[stored:IN_DOMAIN]->()
WITH subject.name AS subject, stored, stored.meanings_key AS key
WHERE key IS NOT NULL
RETURN subject, key, CASE WHEN $known[subject] = key THEN null ELSE stored.meanings END AS table
ORDER BY subject
