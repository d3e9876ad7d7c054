// The opinion $id, even if it was dropped.
CALL () {
  MATCH (opinion:Opinion {id: $id}) RETURN opinion
  UNION
  MATCH (opinion:Corrected {id: $id}) RETURN opinion
}
MATCH (opinion)<-[:EXPRESSES|DROPPED]-(review)
RETURN
  opinion.domain AS domain, opinion.subject AS subject, opinion.correction AS correction,
  review.key AS review, opinion.in_title IS NOT NULL AS in_title,
  opinion {
    .id, .sentence, .sentence_start, .start, .end, .term, .orientation, .opinion_words,
    .opinion_word_starts, .as_mined
  } AS opinion
