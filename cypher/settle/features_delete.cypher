// Deletes features that no term means any more.
UNWIND $rows AS row
MATCH (feature:Feature {domain: $domain, name: row.name})
DETACH DELETE feature
