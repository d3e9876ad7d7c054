// Each subject of $domain with the terms that mean the subject itself.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL
RETURN collect([subject.name, subject.own_terms]) AS rows
