// Creates the nodes $rows, and returns each one's id in the backup with its new id.
UNWIND $rows AS row
CREATE (node:$(row.labels))
SET node = row.properties
RETURN collect([row.id, elementId(node)]) AS ids
