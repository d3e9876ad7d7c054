// Stores subjects' packed mentions, beside their other tables.
UNWIND $rows AS row
MATCH (:Subject {domain: $domain, name: row.subject})-[stored:IN_DOMAIN]->()
SET stored += row {.points, .points_key}
REMOVE stored.mentions, stored.totals
