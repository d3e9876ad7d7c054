// Records the store's $format and, until its migration is finished, the one that its data is in.
MATCH (store:OprankStore)
SET store.format = $format, store.migrating_from = $migrating_from
