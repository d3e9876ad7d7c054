// The people whose id or name is $name; one with that id comes first.
CALL () {
  MATCH (person:Person {id: $name}) RETURN person
  UNION
  MATCH (person:Person {name: $name}) RETURN person
}
RETURN person.id AS id
ORDER BY id <> $name, id
LIMIT 6
