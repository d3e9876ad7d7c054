// The review $key of $domain, with its opinions in the order of the text.
MATCH (review:Review {domain: $domain, key: $key})-[:ABOUT]->(subject)
RETURN
  review {
    .key, .id, .author_name, .rating, .helpful, .url, .title, .text, .part_sides, .part_starts,
    rating_written: review.mark, rating_scale: review.scale, subject: subject.name,
    author: head([(author)-[:WROTE]->(review) | author.id]), date: toString(review.date)
  } AS review,
  [key IN keys(review) WHERE key STARTS WITH 'field_' | [key, review[key]]] AS fields,
  COLLECT {
    MATCH (review)-[:EXPRESSES]->(opinion)
    RETURN opinion {
      .id, .feature, .orientation, .sentence, .sentence_start, .start, .end, .opinion_words,
      .opinion_word_starts, .kind, .phrase, in_title: opinion.in_title IS NOT NULL,
      point: head([(opinion)-[:MAKES]->(point) | point.name])
    }
    ORDER BY opinion.in_title, opinion.sentence_start, opinion.start, opinion.id
  } AS opinions
