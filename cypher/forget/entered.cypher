// Counts what people entered that would go with $person (or their reviews $keys), or with $domain
// (or its $subject).
RETURN
  COUNT {
    MATCH (j:Judgement)
    WHERE
      CASE WHEN $keys IS NULL THEN $person IN [j.user, j.author] ELSE j.review IN $keys END
      OR (j.domain = $domain AND coalesce(j.subject = $subject, true))
  } AS judgements,
  COUNT { (:Person {id: $person})-[:KNOWS]-() WHERE $keys IS NULL } AS friendships,
  COUNT { (:Person {id: $person})-[:INTERESTED_IN]->() WHERE $keys IS NULL } AS interests,
  COUNT { (:Person {id: $person})-[:TRUSTS]-() WHERE $keys IS NULL } AS `trust ratings`,
  COUNT { MATCH (:Edit {domain: $domain}) WHERE $subject IS NULL } AS `feature edits`,
  COUNT { MATCH (:PointRule {domain: $domain}) WHERE $subject IS NULL } AS `point edits`
