// Deletes candidates that the evidence no longer supports.
UNWIND $rows AS row
MATCH (candidate:Candidate {domain: $domain, text: row.text})
DETACH DELETE candidate
