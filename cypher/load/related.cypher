// The keys of the reviews of $domain that have one of $values, $by their text, id, author or name.
UNWIND $values AS value
CALL (value) {
  WITH value WHERE $by = 'text'
  MATCH (review:Review {domain: $domain, text_key: value})
  USING INDEX SEEK review:Review(domain, text_key)
  RETURN review
  UNION ALL
  WITH value WHERE $by = 'id'
  MATCH (review:Review {domain: $domain, id_key: value})
  USING INDEX SEEK review:Review(domain, id_key)
  RETURN review
  UNION ALL
  WITH value WHERE $by = 'author'
  MATCH (author:Person {id: value})-[:WROTE]->(review {domain: $domain})
  USING INDEX SEEK author:Person(id)
  RETURN review
  UNION ALL
  WITH value WHERE $by = 'name'
  MATCH (author:Person {name: value})-[:WROTE]->(review {domain: $domain})
  USING INDEX SEEK author:Person(name)
  RETURN review
}
RETURN collect(review.key) AS keys
