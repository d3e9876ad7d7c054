// Each correction of $domain, with its review's text and the opinions that are there now.
MATCH (correction:Correction {domain: $domain})
MATCH (review:Review {domain: $domain, key: correction.review})
USING INDEX SEEK review:Review(domain, key)
RETURN
  properties(correction) AS correction,
  CASE WHEN correction.in_title THEN review.title ELSE review.text END AS text,
  [(review)-[:EXPRESSES|DROPPED]->(opinion) WHERE (opinion.in_title IS NOT NULL) = correction.in_title | opinion {
    .id, .sentence, .sentence_start, .start, .end, .term, .orientation, .opinion_words,
    .opinion_word_starts, .kind, .as_mined
  }] AS opinions
ORDER BY correction.id
