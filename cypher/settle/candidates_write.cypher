// Creates or updates candidates. `propagated` marks those that double propagation alone finds.
UNWIND $rows AS row
MERGE (candidate:Candidate {domain: $domain, text: row.text})
SET candidate.frequency = row.frequency, candidate.propagated = row.propagated
