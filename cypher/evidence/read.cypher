// The counts in the parts $ids.
UNWIND $ids AS id
MATCH (part) WHERE elementId(part) = id
RETURN collect(part.counts) AS counts
