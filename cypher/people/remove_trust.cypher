// Takes back the image that $user entered for $author. What judgements taught stays.
MATCH (user:Person {id: $user})-[trust:TRUSTS]->(:Person {id: $author})
SET user:Stale:Learning
REMOVE trust.entered
