// What users changed in the thesaurus of $domain, in the order that they did.
MATCH (edit:Edit {domain: $domain})
RETURN edit.kind AS kind, edit.name AS name, edit.other AS other
ORDER BY edit.place, name, other
