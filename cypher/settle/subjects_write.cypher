// Sets subjects' own terms and what they are, and marks the opinions that move to or from `overall`.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.name})
WITH subject, row, subject.own_terms AS before, row.own_terms AS after
SET subject.own_terms = after, subject.what = row.what
WITH subject, before, after WHERE before <> after
MATCH (subject)<-[:ABOUT]-()-[:EXPRESSES]->(opinion)
WHERE (opinion.term IN before) <> (opinion.term IN after)
SET opinion:Unlinked
