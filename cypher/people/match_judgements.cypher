// Ties Unmatched judgements to their opinions. An opinion's id is a hash of its review, sentence
// and span, so a judgement can only ever match the words that were judged.
MATCH (user:Person)-[:MADE]->(judgement:Unmatched)
MATCH (opinion:Opinion {id: judgement.opinion})<-[:EXPRESSES]-(review)
MERGE (user)-[judged:JUDGED {query: judgement.query}]->(opinion)
SET
  judged.relevance = judgement.relevance,
  judgement += opinion {.domain, .subject, .author, .sentence},
  judgement.review = review.key,
  user:Learning
REMOVE judgement:Unmatched
