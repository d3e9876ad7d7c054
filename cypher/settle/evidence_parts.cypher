// How many parts the evidence of $domain is stored in.
RETURN COUNT { (:Evidence {domain: $domain}) } AS parts
