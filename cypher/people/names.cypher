// Every id and name of a person, for suggestions.
MATCH (person:Person)
UNWIND [person.id, person.name] AS name
RETURN collect(DISTINCT name) AS names
