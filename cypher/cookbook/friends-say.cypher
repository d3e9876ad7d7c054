// What a reader's friends say about a feature.
MATCH (:Person {id: 'mira' /* $user */})-[:KNOWS]-(friend)-[:WROTE]->()-[:EXPRESSES]->(opinion)
WHERE opinion.feature = 'combat' /* $feature */
RETURN
  friend.name AS friend, opinion.subject AS subject, opinion.orientation AS orientation,
  opinion.sentence AS sentence
ORDER BY friend, subject, sentence
