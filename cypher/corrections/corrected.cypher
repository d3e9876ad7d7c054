// The opinions of $domain that follow a correction.
MATCH (opinion:Corrected)
WHERE opinion.domain = $domain
RETURN opinion.id AS id, opinion.correction AS correction
