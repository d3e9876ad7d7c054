// Stores subjects' packed vectors, beside their other tables.
UNWIND $rows AS row
MATCH (:Subject {domain: $domain, name: row.subject})-[stored:IN_DOMAIN]->()
WHERE stored.meanings_key IS NULL OR stored.meanings_key <> row.key
SET stored.meanings = row.table, stored.meanings_key = row.key
