// Stores subjects' packed tables. On this edge they go when the subject goes, and stay out of the
// way of people who look at the subject.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.subject})-[stored:IN_DOMAIN]->()
SET stored += row {.reviews, .fields, .verdicts, .key}
REMOVE subject:Uncounted
