// Whether $term means the product itself, in $subject or (for null) in any subject.
RETURN EXISTS {
  MATCH (subject:Subject {domain: $domain})
  WHERE
    subject.name IS NOT NULL AND ($subject IS NULL OR subject.name = $subject)
    AND $term IN subject.own_terms
} AS own
