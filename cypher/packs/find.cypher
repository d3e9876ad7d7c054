// The packs of $subjects, or of all of $domain for null, each with its number of opinions.
CALL () {
  WITH 1 AS once WHERE $subjects IS NULL
  MATCH (pack:Pack {domain: $domain})
  WHERE pack.subject IS NOT NULL AND pack.part IS NOT NULL
  RETURN pack
  UNION ALL
  UNWIND $subjects AS subject
  MATCH (pack:Pack {domain: $domain, subject: subject})
  WHERE pack.part IS NOT NULL
  RETURN pack
}
RETURN collect([pack.subject, pack.part, pack.opinions]) AS packs
