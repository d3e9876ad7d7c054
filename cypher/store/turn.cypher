// Waits until no other transaction is writing. The holder of the lock also records its $step, so
// that it can tell after a lost connection what was committed, and whether it is still the holder.
MATCH (store:OprankStore {id: 1})
SET store.turn = true
REMOVE store.turn
WITH store, store.step AS last_step
SET store.step = coalesce($step, last_step)
RETURN last_step, store.restoring AS restoring
