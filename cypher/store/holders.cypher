// The transactions that hold the lock or wait for it. They have $tag in their metadata.
SHOW TRANSACTIONS YIELD transactionId, metaData
WHERE metaData[$tag] IS NOT NULL
RETURN transactionId
