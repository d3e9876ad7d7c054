// The authority and frequency of every candidate of $domain.
MATCH (candidate:Candidate {domain: $domain})
WHERE candidate.text IS NOT NULL
RETURN collect([candidate.text, candidate.authority, candidate.frequency]) AS rows
