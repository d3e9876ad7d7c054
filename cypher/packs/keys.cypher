// What tells whether the packs of $domain, or its vocabulary, have changed.
MATCH (pack:Pack {domain: $domain})
WHERE pack.subject IS NOT NULL AND pack.part IS NOT NULL
WITH [pack.subject, pack.key, pack.links_key] AS keys ORDER BY keys
WITH collect(keys) AS packs
RETURN packs, COLLECT { MATCH (stored:Vocabulary {domain: $domain}) RETURN stored.key } AS vocabulary
