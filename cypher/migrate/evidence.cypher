// From format 5: leaves only $counts in the part $id of a domain's evidence.
MATCH (part) WHERE elementId(part) = $id
SET part.counts = $counts
