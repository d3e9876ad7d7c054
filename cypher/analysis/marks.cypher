// The relevance that $user gave to each of the opinions $ids for $query, where they gave one.
UNWIND $ids AS id
MATCH (judgement:Judgement {opinion: id, user: $user, query: $query})
WHERE NOT judgement:Unmatched
RETURN collect([id, judgement.relevance]) AS rows
