// Notes that settling has read the edits of $domain as they now stand, and that its counts may
// change from here on.
MATCH (domain:Domain {name: $domain})
SET domain.settled = false
REMOVE domain.edited, domain.counted
