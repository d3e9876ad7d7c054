// Waits for the indexes to be built, which can take a large store more than the usual five minutes.
CALL db.awaitIndexes(86400)
