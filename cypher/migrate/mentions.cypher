// From format 5: the subjects' tables of the points that their opinions make, in either layout.
MATCH (:Subject)-[stored:IN_DOMAIN]->(:Domain {name: $domain})
RETURN collect(stored.mentions) AS format_4, collect(stored.points) AS format_5
