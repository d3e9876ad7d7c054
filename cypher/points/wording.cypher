// The words of the opinions $ids.
UNWIND $ids AS id
MATCH (opinion:Opinion {id: id})<-[:EXPRESSES]-(review)
RETURN id, opinion.sentence AS sentence, opinion.phrase AS phrase, review.key AS review_key
