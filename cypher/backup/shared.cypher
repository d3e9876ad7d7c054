// Whether the store was made in a database that held someone else's data.
RETURN EXISTS { MATCH (store:OprankStore) WHERE store.shared } AS shared
