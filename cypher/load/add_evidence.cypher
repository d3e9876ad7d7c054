// Stores one change to a domain's evidence. The evidence is the sum of its Evidence nodes.
CREATE (:Evidence {domain: $domain, counts: $counts})
