// The month of each dated review that holds one of the opinions $ids.
UNWIND $ids AS id
MATCH (:Opinion {id: id})<-[:EXPRESSES]-(review)
WITH DISTINCT review
RETURN collect(review.date.year * 12 + review.date.month - 1) AS months
