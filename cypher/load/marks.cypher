// The bare marks that $domain holds from $column, counted, with up to $texts of their texts.
MATCH (subject:Subject {domain: $domain})
WHERE subject.name IS NOT NULL
WITH subject, subject.name IN $subjects AS shares_subject
MATCH (subject)<-[:ABOUT]-(review {rating_column: $column})
WITH
  review.mark AS mark, review.scale AS scale, review.scale_given IS NOT NULL AS given,
  shares_subject, collect(review) AS reviews
RETURN
  toFloat(mark) AS value, size(reviews) AS reviews, scale, given, shares_subject,
  [review IN reviews[..$texts] | review.text] AS texts
