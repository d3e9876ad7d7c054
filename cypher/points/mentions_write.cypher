// Stores subjects' packed mentions, beside their verdicts.
UNWIND $rows AS row
MATCH (:Subject {domain: $domain, name: row.subject})-[stored:IN_DOMAIN]->()
SET stored.mentions = row.mentions
