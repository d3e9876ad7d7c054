// Stores the vocabulary of $domain.
MERGE (stored:Vocabulary {domain: $domain})
SET stored += $row
