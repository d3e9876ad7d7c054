// The candidates of $domain.
MATCH (candidate:Candidate {domain: $domain})
WHERE candidate.text IS NOT NULL
RETURN collect([candidate.text, candidate.frequency, candidate.propagated]) AS rows
