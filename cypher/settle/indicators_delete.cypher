// Deletes indicators that the evidence no longer supports.
UNWIND $rows AS row
MATCH (indicator:Indicator {domain: $domain, kind: row.kind, text: row.text})
DETACH DELETE indicator
