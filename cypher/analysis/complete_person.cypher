// The $top people whose id or name begins with $text: users first, then the best connected.
MATCH (person:Person)
WHERE toLower(person.id) STARTS WITH toLower($text) OR toLower(person.name) STARTS WITH toLower($text)
WITH person ORDER BY person:User DESC, COUNT { (person)-[:KNOWS]-() } DESC, person.id LIMIT $top
RETURN person.id AS value, coalesce(person.name, person.id) AS label
