// Keeps hashes, so that later loads leave out a person: $digest of their id, and those of $reviews.
MERGE (forgotten:Forgotten {digest: $digest})
WITH forgotten, coalesce(forgotten.reviews, []) AS before
SET forgotten.reviews = before + [review IN $reviews WHERE NOT review IN before]
