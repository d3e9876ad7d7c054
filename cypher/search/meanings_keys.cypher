// What tells whether the packed vectors of $subject, or of each subject for null, have changed.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND ($subject IS NULL OR subject.name = $subject)
MATCH (subject)-[stored:IN_DOMAIN]->()
WITH subject.name AS name, stored.meanings_key AS key WHERE key IS NOT NULL
ORDER BY name
RETURN collect(name) AS subjects, collect(key) AS keys
