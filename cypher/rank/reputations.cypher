// Equation 10: how many users have an image of each of $authors, and the sum of those.
UNWIND CASE WHEN COUNT { ()-[:TRUSTS]->() } > 0 THEN $authors ELSE [] END AS id
MATCH (author:Person {id: id})<-[trust:TRUSTS]-()
USING INDEX SEEK author:Person(id)
WITH id, count(trust) AS images, round(sum(trust.image), 9) AS total
RETURN collect(id) AS authors, collect(images) AS images, collect(total) AS sums
