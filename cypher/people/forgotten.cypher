// Hashes of the people and reviews that must stay out of the store.
MATCH (forgotten:Forgotten)
UNWIND [forgotten.digest] + coalesce(forgotten.reviews, []) AS digest
RETURN collect(digest) AS digests
