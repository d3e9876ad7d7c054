// The $top subjects of $domain whose name holds $text, the most reviewed first.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND toLower(subject.name) CONTAINS toLower($text)
RETURN subject.name AS value, subject.name AS label
ORDER BY COUNT { (subject)<-[:ABOUT]-() } DESC, value LIMIT $top
