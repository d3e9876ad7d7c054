// The numbers of the reviews with the opinion word $word on $feature or its hyponyms, in $point, or
// in one of the opinions $ids.
CALL () {
  MATCH (:Feature {domain: $domain, name: $feature})<-[:HYPONYM_OF*0..]-(member)
  WITH DISTINCT member
  MATCH (member)<-[:ON]-(opinion)
  RETURN opinion
  UNION ALL
  MATCH (:Point {domain: $domain, name: $point})<-[:MAKES]-(opinion)
  RETURN opinion
  UNION ALL
  UNWIND $ids AS id
  MATCH (opinion:Opinion {id: id})
  RETURN opinion
}
WITH opinion WHERE $word IN [word IN opinion.opinion_words | toLower(word)]
RETURN collect(DISTINCT opinion.review_number) AS reviews
