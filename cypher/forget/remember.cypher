// Keeps $digest, a hash of a person's id, so that later loads leave them out.
MERGE (:Forgotten {digest: $digest})
