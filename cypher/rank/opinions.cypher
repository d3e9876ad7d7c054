// Every opinion on $features that passes the filters, without its text, as one list a column.
// $idf maps each term of those features to its log(N/df), and $own_idf each feature.
UNWIND $features AS name
CALL (name) {
  WITH name WHERE $subject IS NULL
  MATCH (feature:Feature {domain: $domain, name: name})<-[:ON]-(opinion)
  USING INDEX SEEK feature:Feature(domain, name)
  RETURN opinion
  UNION ALL
  WITH name WHERE $subject IS NOT NULL
  MATCH (opinion:Opinion {domain: $domain, subject: $subject, feature: name})
  USING INDEX SEEK opinion:Opinion(domain, subject, feature)
  RETURN opinion
}
// A map projection reads all of a node's properties in one pass.
WITH name, opinion {
  .id, .author, .subject, .orientation, .date, .confidence, .sentence_key, .review_length,
  .review_rating, .mentions, .experience, .images, .image_sum, .other_reviews, .other_votes
} AS opinion
WITH name, opinion, coalesce(opinion.author, '') AS author
WHERE
  ($orientation IS NULL OR opinion.orientation = $orientation)
  AND ($since IS NULL OR opinion.date >= date($since))
  AND ($until IS NULL OR opinion.date <= date($until))
  AND ($except_author IS NULL OR author <> $except_author)
RETURN
  collect(opinion.id) AS id,
  collect(name) AS feature,
  collect(author) AS author,
  collect(opinion.subject) AS subject,
  collect(opinion.orientation) AS orientation,
  collect(opinion.confidence) AS confidence,
  collect(opinion.sentence_key) AS sentence_key,
  collect(opinion.review_length) AS review_length,
  collect(coalesce(opinion.review_rating, 0)) AS review_rating,
  // Equation 6. A target that is not named counts once.
  collect(CASE name
    WHEN 'overall' THEN $own_idf[name]
    ELSE reduce(sum = 0.0, term IN opinion.mentions | sum + coalesce($idf[term], 0.0))
  END) AS ir,
  collect(coalesce(opinion.experience, 0)) AS experience,
  collect(coalesce(opinion.images, 0)) AS images,
  collect(coalesce(opinion.image_sum, 0.0)) AS image_sum,
  collect(coalesce(opinion.other_reviews, 0)) AS other_reviews,
  collect(coalesce(opinion.other_votes, 0)) AS other_votes
