// The review behind each of the opinions $ids, and its helpful votes.
UNWIND $ids AS id
MATCH (:Opinion {id: id})<-[:EXPRESSES]-(review)
RETURN collect([id, review.key, review.helpful]) AS rows
