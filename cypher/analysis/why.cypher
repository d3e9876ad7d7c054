// What makes $feature a feature: its names, relatives, $top indicators and $top opinion words.
// With a $subject, the names and opinion words are those of its reviews; with $reviews, the words
// are those of the reviews so numbered.
MATCH (feature:Feature {domain: $domain, name: $feature})
CALL (feature) {
  UNWIND CASE WHEN $subject IS NULL THEN feature.names ELSE head([
    (:Subject {domain: $domain, name: $subject})-[tally:HAS_FEATURE]->(feature) | tally.names
  ]) END AS name
  RETURN {kind: 'name', text: name} AS row
  UNION ALL
  MATCH (feature)-[:HYPONYM_OF]->(other)
  RETURN {kind: 'broader', text: other.name} AS row ORDER BY other.name
  UNION ALL
  MATCH (feature)<-[:HYPONYM_OF]-(other)
  WHERE other.score IS NOT NULL
  RETURN {kind: 'narrower', text: other.name} AS row ORDER BY other.score DESC, other.name LIMIT $top
  UNION ALL
  MATCH (feature)<-[:NAMES]-()<-[:INDICATES]-(indicator)
  WITH DISTINCT indicator ORDER BY indicator.hub DESC, indicator.kind, indicator.text LIMIT $top
  RETURN {kind: 'indicator', text: indicator.text, via: indicator.kind, hub: indicator.hub} AS row
  UNION ALL
  MATCH (feature)<-[:HYPONYM_OF*0..]-(member)
  WITH collect(DISTINCT member) AS family
  CALL (family) {
    UNWIND CASE WHEN $subject IS NULL THEN family ELSE [] END AS member
    MATCH (member)<-[:ON]-(opinion)
    RETURN opinion
    UNION ALL
    MATCH (:Subject {domain: $domain, name: $subject})<-[:ABOUT]-()-[:EXPRESSES]->(opinion)
    WHERE head([(opinion)-[:ON]->(member) | member]) IN family
    RETURN opinion
  }
  WITH opinion WHERE $reviews IS NULL OR opinion.review_number IN $reviews
  UNWIND opinion.opinion_words AS word
  WITH toLower(word) AS text, count(DISTINCT opinion.review_number) AS reviews,
    sum($signs[opinion.orientation]) AS sum
  ORDER BY reviews DESC, text LIMIT $top
  RETURN {kind: 'opinion word', text: text, reviews: reviews, sign: sign(sum)} AS row
}
WITH collect(row) AS rows
MATCH (feature:Feature {domain: $domain, name: $feature})
RETURN feature {.score, .authority, .frequency, .hidden} AS facts, rows
