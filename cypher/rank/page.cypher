// The text and the other details of the opinions $ids.
UNWIND $ids AS id
MATCH (opinion:Opinion {id: id})<-[:EXPRESSES]-(review)
USING INDEX SEEK opinion:Opinion(id)
RETURN
  id, review.author_name AS author_name, toString(opinion.date) AS date, opinion.site AS site,
  opinion.sentence AS sentence, review.id AS review, review.key AS review_key,
  opinion.sentence_start AS sentence_start, opinion.start AS start, opinion.end AS end,
  opinion.opinion_words AS opinion_words, opinion.opinion_word_starts AS opinion_word_starts,
  opinion.kind AS kind, opinion.phrase AS phrase, opinion.in_title IS NOT NULL AS in_title,
  head([(opinion)-[:MAKES]->(point) | point.name]) AS point
