// Deletes up to $limit parts that are not among the evidence of $domain.
MATCH (part:Spare {domain: $domain})
WHERE part.counts IS NOT NULL
WITH part LIMIT $limit
DELETE part
RETURN count(*) AS done
