// What tells whether the packed tables of each subject of $domain have changed.
MATCH (subject:Subject)-[stored:IN_DOMAIN]->(:Domain {name: $domain})
RETURN subject.name AS subject, stored.key AS key, stored.points_key AS points_key
ORDER BY subject
