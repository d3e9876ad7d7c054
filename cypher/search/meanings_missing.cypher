// The subjects of $domain that have no packed vectors yet.
MATCH (subject:Subject)-[stored:IN_DOMAIN]->(:Domain {name: $domain})
WHERE stored.meanings_key IS NULL
RETURN collect(subject.name) AS subjects
