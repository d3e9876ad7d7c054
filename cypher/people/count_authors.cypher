// How many of the people $ids wrote a review.
UNWIND $ids AS id
MATCH (person:Person {id: id})
WHERE (person)-[:WROTE]->()
RETURN count(*) AS authors
