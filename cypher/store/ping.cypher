// Fails if the transaction that runs it has been lost.
RETURN 1 AS alive
