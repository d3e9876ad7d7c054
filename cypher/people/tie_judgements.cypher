// Ties judgements to opinions, unless their user has judged that one for the same query already.
// Each notes where its opinion is, so that it can be found again.
UNWIND $rows AS row
MATCH (user:Person)-[:MADE]->(judgement) WHERE elementId(judgement) = row.judgement
MATCH (opinion:Opinion {id: row.opinion})<-[:EXPRESSES]-(review)
WHERE judgement.opinion = opinion.id OR NOT (user)-[:JUDGED {query: judgement.query}]->(opinion)
MERGE (user)-[judged:JUDGED {query: judgement.query}]->(opinion)
SET
  judged.relevance = judgement.relevance,
  judgement += opinion {
    .domain, .subject, .author, .sentence, .sentence_start, .start, .end, .term, .orientation,
    .opinion_words, .opinion_word_starts, .in_title, opinion: opinion.id, review: review.key
  },
  user:Learning
REMOVE judgement:Unmatched
