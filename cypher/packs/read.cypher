// The $tables of the packs at $places, or of $subjects, or of all of $domain where both are null.
// `latest_reviews` takes in those that readers are not yet to count.
CALL () {
  WITH 1 AS once WHERE $subjects IS NULL AND $places IS NULL
  MATCH (pack:Pack {domain: $domain})
  WHERE pack.subject IS NOT NULL AND pack.part IS NOT NULL
  RETURN pack
  UNION ALL
  UNWIND $subjects AS subject
  MATCH (pack:Pack {domain: $domain, subject: subject})
  WHERE pack.part IS NOT NULL
  RETURN pack
  UNION ALL
  UNWIND $places AS place
  MATCH (pack:Pack {domain: $domain, subject: place[0], part: place[1]})
  RETURN pack
}
RETURN pack.subject AS subject, pack.part AS part, [
  name IN $tables |
  CASE name WHEN 'latest_reviews' THEN coalesce(pack.next_reviews, pack.reviews) ELSE pack[name] END
] AS tables
