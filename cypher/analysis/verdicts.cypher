// The packed verdicts of $subjects (or of all, for null), with the totals of their ratings.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND ($subjects IS NULL OR subject.name IN $subjects)
MATCH (subject)-[stored:IN_DOMAIN]->()
RETURN subject.name AS subject, stored.verdicts AS verdicts, stored.totals AS totals
ORDER BY subject
