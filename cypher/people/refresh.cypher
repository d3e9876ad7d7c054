// For up to $limit Stale people: their name, labels and ratings, and on each of their opinions the
// factors that are the same for every reader. People with nothing left to their name are deleted.
// $only is a list of ids, or null for everyone. Memory goes by opinions, so no one more is taken
// once there are $opinions.
MATCH (person:Stale)
WHERE $only IS NULL OR person.id IN $only
WITH person LIMIT $limit
WITH reduce(
  taken = {people: [], opinions: 0}, next IN collect(person) |
  CASE WHEN taken.opinions >= $opinions THEN taken ELSE {
    people: taken.people + next,
    opinions: taken.opinions + COUNT { (next)-[:WROTE]->()-[:EXPRESSES]->() }
  } END
) AS taken
UNWIND taken.people AS person
CALL (person) {
  MATCH (person)<-[trust:TRUSTS]-()
  RETURN count(trust) AS images, round(sum(trust.image), 9) AS image_sum
}
// Votes count as log(1 + votes), in thousandths so that sums are exact. They count up to ten a
// review, so that one lucky review does not make a reputation.
CALL (person) {
  MATCH (person)-[:WROTE]->(review)
  RETURN
    max(review.author_name) AS name,
    count(review) AS reviews,
    count(review.rating) AS rated,
    sum(toInteger(round(100 * review.rating))) / 100.0 AS stars,
    count(review.helpful) AS all_voted,
    sum(toInteger(1000 * log(1 + CASE WHEN review.helpful > 10 THEN 10 ELSE review.helpful END))) AS all_votes
}
CALL (person, images, image_sum, all_voted, all_votes) {
  MATCH (person)-[:WROTE]->(review)-[:ABOUT]->(subject)
  WITH
    subject,
    collect(review) AS of_subject,
    count(review.helpful) AS voted,
    sum(toInteger(1000 * log(1 + CASE WHEN review.helpful > 10 THEN 10 ELSE review.helpful END))) AS votes
  UNWIND of_subject AS review
  MATCH (review)-[:EXPRESSES]->(opinion)
  SET
    opinion.images = images,
    opinion.image_sum = image_sum,
    opinion.other_reviews = all_voted - voted,
    opinion.other_votes = all_votes - votes
}
// Equation 8.
CALL (person) {
  MATCH (person)-[:WROTE]->()-[:EXPRESSES]->(opinion)-[:ON]->(feature)
  WITH feature, collect(opinion) AS opinions
  FOREACH (opinion IN opinions | SET opinion.experience = size(opinions))
}
SET person.name = coalesce(name, person.id), person.rated = rated, person.stars = stars
REMOVE person:Stale
FOREACH (_ IN CASE WHEN reviews + images = 0 THEN [1] ELSE [] END | REMOVE person:Author)
FOREACH (_ IN CASE WHEN (person)-[:TRUSTS|MADE]->() THEN [] ELSE [1] END | REMOVE person:User)
FOREACH (_ IN CASE WHEN (person)--() THEN [] ELSE [1] END | DELETE person)
RETURN count(*) AS done
