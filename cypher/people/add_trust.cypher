// Records the images that users entered for authors.
UNWIND $rows AS row
MERGE (user:Person {id: row.user})
MERGE (author:Person {id: row.author})
SET user:User:Stale:Learning, author:Author:Stale
MERGE (user)-[trust:TRUSTS]->(author)
SET trust.entered = row.image, trust.image = row.image
