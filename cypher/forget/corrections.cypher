// Deletes the corrections whose reviews are gone, since each holds a sentence.
MATCH (correction:Correction)
WHERE correction.domain IS NOT NULL
  AND NOT EXISTS { (:Review {domain: correction.domain, key: correction.review}) }
DELETE correction
