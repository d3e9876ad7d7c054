// Each Unmatched judgement: what was judged, and the opinions that its review has now. One that
// never had its opinion knows only the id, which `opinion` repeats if the store has it.
MATCH (judgement:Judgement:Unmatched)
OPTIONAL MATCH (review:Review {domain: judgement.domain, key: judgement.review})
RETURN
  elementId(judgement) AS judgement, judgement.user AS user, judgement.query AS query,
  head(COLLECT { MATCH (opinion:Opinion {id: judgement.opinion}) RETURN opinion.id }) AS opinion,
  judgement {
    id: judgement.opinion, .sentence, .sentence_start, .start, .end, .term, .orientation,
    .opinion_words, .opinion_word_starts
  } AS judged,
  CASE WHEN judgement.in_title THEN review.title ELSE review.text END AS text,
  [(review)-[:EXPRESSES]->(opinion) WHERE (opinion.in_title IS NULL) = (judgement.in_title IS NULL) | opinion {
    .id, .sentence, .sentence_start, .start, .end, .term, .orientation, .opinion_words,
    .opinion_word_starts
  }] AS opinions
ORDER BY judged.id
