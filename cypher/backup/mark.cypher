// Sets or, with null, clears the mark that makes readers refuse a half-restored store.
MATCH (store:OprankStore)
SET store.restoring = $restoring
// What was being forgotten goes with all the rest.
REMOVE store.forgetting
