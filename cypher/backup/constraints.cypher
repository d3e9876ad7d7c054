// The commands that would make again the constraints that users added.
SHOW CONSTRAINTS YIELD name, createStatement
WHERE NOT name STARTS WITH 'oprank_'
RETURN createStatement AS command
