// Ends the transactions that have $token in their metadata.
SHOW TRANSACTIONS YIELD transactionId AS id, metaData
WHERE any(key IN keys(metaData) WHERE metaData[key] = $token)
TERMINATE TRANSACTIONS id YIELD message
RETURN message
