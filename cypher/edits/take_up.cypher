// Notes that settling has read the edits of $domain as they now stand.
MATCH (domain:Domain {name: $domain})
SET domain.settled = false
REMOVE domain.edited
