// The packed mentions of $subjects, or of all for null.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND ($subjects IS NULL OR subject.name IN $subjects)
MATCH (subject)-[stored:IN_DOMAIN]->()
RETURN subject.name AS subject, coalesce(stored.mentions, '') AS mentions
ORDER BY subject
