// Hashes of the ids of people who must stay out of the store.
MATCH (forgotten:Forgotten)
RETURN collect(forgotten.digest) AS digests
