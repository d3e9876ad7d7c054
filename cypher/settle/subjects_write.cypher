// Sets subjects' own terms, and marks the opinions that move to or from `overall`.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.name})
WITH subject, subject.own_terms AS before, row.own_terms AS after
SET subject.own_terms = after
WITH subject, before, after
MATCH (subject)<-[:ABOUT]-()-[:EXPRESSES]->(opinion)
WHERE (opinion.term IN before) <> (opinion.term IN after)
SET opinion:Unlinked
