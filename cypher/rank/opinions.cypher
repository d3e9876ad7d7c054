// Every opinion on $features or among $ids that passes the filters, without its text, as one list a
// column. $idf maps each term of those features to its log(N/df), and $own_idf each feature.
CALL () {
  UNWIND CASE WHEN $subject IS NULL THEN $features ELSE [] END AS name
  MATCH (feature:Feature {domain: $domain, name: name})<-[:ON]-(opinion)
  USING INDEX SEEK feature:Feature(domain, name)
  RETURN name, opinion, '' AS point
  UNION ALL
  UNWIND CASE WHEN $subject IS NULL THEN [] ELSE $features END AS name
  MATCH (opinion:Opinion {domain: $domain, subject: $subject, feature: name})
  USING INDEX SEEK opinion:Opinion(domain, subject, feature)
  RETURN name, opinion, '' AS point
  UNION ALL
  UNWIND $ids AS id
  MATCH (opinion:Opinion {id: id})
  USING INDEX SEEK opinion:Opinion(id)
  OPTIONAL MATCH (opinion)-[:MAKES]->(point)
  RETURN coalesce(opinion.feature, 'overall') AS name, opinion, coalesce(point.name, '') AS point
}
// A map projection reads all of a node's properties in one pass.
WITH name, point, opinion {
  .id, .review_number, .author, .subject, .orientation, .confidence, .sentence_key, .review_length,
  .review_rating, .mentions, .experience, .images, .image_sum, .other_reviews, .other_votes
} AS opinion
WITH name, point, opinion, coalesce(opinion.author, '') AS author
WHERE
  ($orientation IS NULL OR opinion.orientation = $orientation)
  AND ($reviews IS NULL OR opinion.review_number IN $reviews)
  AND ($except_author IS NULL OR author <> $except_author)
RETURN
  collect(opinion.id) AS id,
  collect(opinion.review_number) AS review,
  collect(point) AS point,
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
    WHEN 'overall' THEN coalesce($own_idf[name], 0.0)
    ELSE reduce(sum = 0.0, term IN opinion.mentions | sum + coalesce($idf[term], 0.0))
  END) AS ir,
  collect(coalesce(opinion.experience, 0)) AS experience,
  collect(coalesce(opinion.images, 0)) AS images,
  collect(coalesce(opinion.image_sum, 0.0)) AS image_sum,
  collect(coalesce(opinion.other_reviews, 0)) AS other_reviews,
  collect(coalesce(opinion.other_votes, 0)) AS other_votes
