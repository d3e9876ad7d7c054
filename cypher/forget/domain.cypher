// Deletes $domain itself, once all that was in it is gone.
MATCH (domain:Domain {name: $domain})
DETACH DELETE domain
