// The parts of the evidence of $domain, and whether they are as summing left them.
MATCH (part:Evidence {domain: $domain})
RETURN collect(elementId(part)) AS ids, count(part.summed) = count(part) AS are_summed
