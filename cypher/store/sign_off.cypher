// The last step of the lock's holder.
MATCH (store:OprankStore {id: 1})
REMOVE store.step
