// Whether the database has any node but oprank's own markers.
RETURN EXISTS { MATCH (node) WHERE NOT node:OprankStore|OprankLock } AS holds_data
