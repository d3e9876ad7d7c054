// Waits for the one writer's turn. The lock lasts until the transaction ends or its client dies.
MATCH (lock:OprankLock {id: 1})
SET lock.held = true
