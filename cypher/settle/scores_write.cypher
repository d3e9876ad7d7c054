// Updates the scores of features.
UNWIND $rows AS row
MATCH (feature:Feature {domain: $domain, name: row.name})
SET feature.authority = row.authority, feature.weight = row.weight, feature.score = row.score
