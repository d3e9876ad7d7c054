// The $top subjects of $domain whose name, or what they are, holds $text, the most reviewed first.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL AND (
  toLower(subject.name) CONTAINS toLower($text) OR subject.what CONTAINS toLower($text)
)
RETURN subject.name AS value, subject.name + coalesce(' (' + subject.what + ')', '') AS label
ORDER BY COUNT { (subject)<-[:ABOUT]-() } DESC, value LIMIT $top
