// Stores subjects' packed verdicts. On this edge they go when the subject goes, and stay out of
// the way of people who look at the subject.
UNWIND $rows AS row
MATCH (:Subject {domain: $domain, name: row.subject})-[stored:IN_DOMAIN]->()
SET stored.verdicts = row.verdicts, stored.totals = row.totals
