// The parts whose sum is the evidence of $domain.
MATCH (part:Evidence {domain: $domain})
RETURN part.counts AS counts
