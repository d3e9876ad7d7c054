// Moves the marks of $column from the scale $old to $new. $stars maps each mark to its rating.
MATCH (:Domain {name: $domain})<-[stored:IN_DOMAIN]-(:Subject)<-[:ABOUT]-(review)
WHERE review.rating_column = $column AND review.scale = $old AND review.scale_given IS NULL
SET review.scale = $new, review.rating = $stars[review.mark]
REMOVE stored.verdicts
FOREACH (opinion IN [(review)-[:EXPRESSES]->(each) | each] | SET opinion.review_rating = review.rating)
