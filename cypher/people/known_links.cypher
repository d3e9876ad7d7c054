// The places among $rows of the links of this $kind that the store has just as they are.
UNWIND range(0, size($rows) - 1) AS place
WITH place, $rows[place] AS row
MATCH (user:Person {id: row.user})
USING INDEX SEEK user:Person(id)
CALL (user, row) {
  WITH user, row WHERE $kind = 'Friendship'
  MATCH (friend:Person {id: row.friend})
  USING INDEX SEEK friend:Person(id)
  WHERE (user)-[:KNOWS]-(friend)
  RETURN true AS known
  UNION
  WITH user, row WHERE $kind = 'Interest'
  MATCH (user)-[:INTERESTED_IN]->(:Interest {name: row.interest})
  RETURN true AS known
  UNION
  WITH user, row WHERE $kind = 'Trust'
  MATCH (user)-[:TRUSTS {entered: row.image}]->(:Person {id: row.author})
  RETURN true AS known
  UNION
  WITH user, row WHERE $kind = 'Judgement'
  MATCH (j:Judgement {opinion: row.opinion, user: row.user, query: row.query})
  USING INDEX SEEK j:Judgement(opinion)
  WHERE j.relevance = row.relevance
  RETURN true AS known
}
RETURN collect(place) AS places
