// Marks the database as an oprank store in format $format; $shared if it holds other data too.
MERGE (:OprankLock {id: 1})
MERGE (store:OprankStore {id: 1})
ON CREATE SET store.format = $format, store.shared = $shared
