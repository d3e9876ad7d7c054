// The packed vectors of $subjects.
UNWIND $subjects AS name
MATCH (:Subject {domain: $domain, name: name})-[stored:IN_DOMAIN]->()
WHERE stored.meanings_key IS NOT NULL
RETURN name AS subject, stored.meanings_key AS key, stored.meanings AS table
