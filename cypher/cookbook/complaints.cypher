// Negative opinions on a feature, from the reviews that most people found helpful.
MATCH (:Feature {name: 'combat' /* $feature */})<-[:ON]-(opinion {orientation: 'negative'})
MATCH (opinion)<-[:EXPRESSES]-(review)
RETURN
  opinion.sentence AS sentence, opinion.subject AS subject, review.date AS date,
  review.helpful AS helpful
ORDER BY coalesce(helpful, 0) DESC, sentence LIMIT 20 /* $top */
