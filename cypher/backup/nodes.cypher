// Every node but the store's own markers.
MATCH (node) WHERE NOT node:OprankStore|OprankLock
RETURN elementId(node) AS id, labels(node) AS labels, properties(node) AS properties
