// Deletes terms that no opinion or edit uses.
UNWIND $rows AS row
MATCH (term:Term {domain: $domain, text: row.text})
DETACH DELETE term
