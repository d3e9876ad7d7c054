// Sets subjects' own terms and what they are.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.name})
SET subject.own_terms = row.own_terms, subject.what = row.what
