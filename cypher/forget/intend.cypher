// Records what is being forgotten, as JSON, until null says that it is gone.
MATCH (store:OprankStore)
SET store.forgetting = $target
