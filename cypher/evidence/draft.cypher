// Stores $counts as parts of the next sum of the evidence of $domain.
UNWIND $counts AS counts
CREATE (:Spare {domain: $domain, counts: counts, summed: true})
