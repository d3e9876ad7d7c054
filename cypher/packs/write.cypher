// Stores the packs $rows.
UNWIND $rows AS row
MERGE (pack:Pack {domain: $domain, subject: row.subject, part: row.part})
SET pack += row
