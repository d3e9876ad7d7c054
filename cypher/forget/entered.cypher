// Counts what people entered that would go with $person, or with $domain (or its $subject).
RETURN
  COUNT {
    MATCH (j:Judgement)
    WHERE $person IN [j.user, j.author] OR (j.domain = $domain AND coalesce(j.subject = $subject, true))
  } AS judgements,
  COUNT { (:Person {id: $person})-[:KNOWS]-() } AS friendships,
  COUNT { (:Person {id: $person})-[:INTERESTED_IN]->() } AS interests,
  COUNT { (:Person {id: $person})-[:TRUSTS]-() } AS `trust ratings`,
  COUNT { MATCH (:Edit {domain: $domain}) WHERE $subject IS NULL } AS `feature edits`
