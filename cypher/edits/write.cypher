// Replaces the edits of $domain with $rows, and marks it as having edits to take up.
MATCH (domain:Domain {name: $domain})
SET domain.edited = true
WITH domain
CALL () {
  MATCH (edit:Edit {domain: $domain})
  DELETE edit
}
UNWIND $rows AS row
CREATE (edit:Edit)
SET edit = row, edit.domain = $domain
