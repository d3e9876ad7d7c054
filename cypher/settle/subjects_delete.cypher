// Of subjects without opinions, deletes those that have no reviews either.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.name})
SET subject.own_terms = [], subject.what = null
WITH subject WHERE NOT (subject)<-[:ABOUT]-()
DETACH DELETE subject
