// The commands that would make again the indexes that users added.
SHOW INDEXES YIELD name, type, owningConstraint, createStatement
WHERE NOT name STARTS WITH 'oprank_' AND type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN createStatement AS command
