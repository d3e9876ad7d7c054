// The names of the subjects of $domain.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL
RETURN collect(subject.name) AS names
