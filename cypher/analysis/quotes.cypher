// For each of $rows, a review's number and its verdict as a sign, the opinion that best shows that
// verdict: among the one that the row names, those on $feature or its hyponyms, and those that make
// $point. It has the opinion word $word, if any does.
WITH COLLECT {
  MATCH (:Feature {domain: $domain, name: $feature})<-[:HYPONYM_OF*0..]-(member)
  RETURN DISTINCT member.name
} AS family
UNWIND range(0, size($rows) - 1) AS place
WITH family, place, $rows[place] AS row
MATCH (review:Review {number: row.review})
USING INDEX SEEK review:Review(number)
WHERE review.domain = $domain
CALL (review, row, family) {
  MATCH (review)-[:EXPRESSES]->(opinion)
  WITH opinion, head([(opinion)-[:MAKES]->(point) | point.name]) AS point
  WHERE opinion.id = row.opinion OR opinion.feature IN family OR point = $point
  RETURN opinion, point
  ORDER BY
    NOT coalesce($word IN [word IN opinion.opinion_words | toLower(word)], false),
    $signs[opinion.orientation] <> row.sign, coalesce(opinion.id <> row.opinion, false),
    opinion.confidence DESC, opinion.id
  LIMIT 1
}
RETURN opinion {
  .id, .author, .site, .sentence, .subject, .orientation, .feature, .sentence_start, .start, .end,
  .kind, .phrase, in_title: opinion.in_title IS NOT NULL, point: point,
  .opinion_words, .opinion_word_starts, date: toString(opinion.date), verdict: row.sign,
  author_name: review.author_name, rating: review.rating, rating_scale: review.scale,
  helpful: review.helpful, review_key: review.key, review: review.id, text: review.text
} AS quote
ORDER BY place
