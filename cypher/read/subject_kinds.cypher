// What the reviews of each subject of $domain call it, where they call it anything.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND subject.what IS NOT NULL
RETURN collect([subject.name, subject.what]) AS rows
