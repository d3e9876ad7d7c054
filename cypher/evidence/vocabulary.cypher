// The packed vocabulary of $domain, if it has one.
RETURN head(COLLECT { MATCH (stored:Vocabulary {domain: $domain}) RETURN stored.packed }) AS packed
