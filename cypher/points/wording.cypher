// The words of the opinions $ids.
UNWIND $ids AS id
MATCH (opinion:Opinion {id: id})<-[:EXPRESSES]-(review)
RETURN
  id, opinion.sentence AS sentence, opinion.phrase AS phrase,
  opinion.sentence_key AS sentence_key, review.key AS review_key
