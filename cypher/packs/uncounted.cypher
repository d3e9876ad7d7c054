// The subjects of $domain whose packs are missing or out of date.
MATCH (subject:Uncounted)
WHERE subject.domain = $domain
WITH subject.name AS name ORDER BY name
RETURN collect(name) AS subjects
