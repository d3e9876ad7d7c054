// How many reviews have a verdict on the point or feature $name that passes the filters, and $top of
// them from $skip on: the most helpful first, each with the opinion that best shows its verdict.
// A search gives its opinions as $ids. A feature takes in its hyponyms. Verdicts are signs, from $signs.
WITH COLLECT {
  MATCH (:Feature {domain: $domain, name: $name})<-[:HYPONYM_OF*0..]-(member)
  WHERE $of = 'features'
  RETURN DISTINCT member
} AS family
CALL (family) {
  UNWIND $ids AS id
  MATCH (opinion:Opinion {id: id})
  RETURN opinion
  UNION ALL
  WITH 1 AS _ WHERE $of = 'points'
  MATCH (:Point {domain: $domain, name: $name})<-[:MAKES]-(opinion)
  WHERE $subject IS NULL OR opinion.subject = $subject
  RETURN opinion
  UNION ALL
  UNWIND family AS feature
  WITH feature WHERE $subject IS NULL
  MATCH (feature)<-[:ON]-(opinion)
  RETURN opinion
  UNION ALL
  UNWIND family AS feature
  WITH feature WHERE $subject IS NOT NULL
  MATCH (opinion:Opinion {domain: $domain, subject: $subject, feature: feature.name})
  USING INDEX SEEK opinion:Opinion(domain, subject, feature)
  RETURN opinion
}
WITH opinion
WHERE
  ($since IS NULL OR opinion.date >= date($since))
  AND ($until IS NULL OR opinion.date <= date($until))
MATCH (opinion)<-[:EXPRESSES]-(review)
WITH review,
  sign(sum($signs[opinion.orientation])) AS verdict,
  collect(CASE
    WHEN $word IS NULL OR $word IN [word IN opinion.opinion_words | toLower(word)] THEN opinion
  END) AS opinions
WITH review, opinions, verdict
WHERE size(opinions) > 0 AND ($verdict IS NULL OR verdict = $verdict)
WITH review, opinions, verdict ORDER BY coalesce(review.helpful, 0) DESC, review.key
WITH collect({review: review, opinions: opinions, verdict: verdict}) AS found
RETURN size(found) AS matches, COLLECT {
  UNWIND found[$skip..][..$top] AS one
  WITH one.review AS review, one.verdict AS verdict, head(COLLECT {
    UNWIND one.opinions AS opinion
    RETURN opinion
    ORDER BY $signs[opinion.orientation] <> one.verdict, opinion.confidence DESC, opinion.id
  }) AS opinion
  RETURN opinion {
    .id, .author, .site, .sentence, .subject, .orientation, .feature, .sentence_start, .start, .end,
    .kind, .phrase, in_title: opinion.in_title IS NOT NULL,
    .opinion_words, .opinion_word_starts, date: toString(opinion.date), verdict: verdict,
    author_name: review.author_name, rating: review.rating, rating_scale: review.scale,
    helpful: review.helpful,
    review_key: review.key, text: review.text
  }
} AS rows
