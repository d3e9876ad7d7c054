// What users corrected in the opinions of $domain.
MATCH (correction:Correction {domain: $domain})
RETURN properties(correction) AS correction
ORDER BY correction.id
