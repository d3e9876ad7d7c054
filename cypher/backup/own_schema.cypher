// The indexes of oprank's data, each with the commands that would drop it and make it again. One
// that backs a constraint goes with the constraint. The store's own markers always keep theirs.
SHOW INDEXES YIELD name, owningConstraint, createStatement
WHERE name STARTS WITH 'oprank_' AND NOT name IN ['oprank_store', 'oprank_lock']
RETURN
  CASE WHEN owningConstraint IS NULL THEN 'DROP INDEX `' ELSE 'DROP CONSTRAINT `' END
    + replace(name, '`', '``') + '`' AS drop,
  createStatement AS create
