// Replaces the edits of $domain with $rows.
CALL () {
  MATCH (edit:Edit {domain: $domain})
  DELETE edit
}
UNWIND $rows AS row
CREATE (edit:Edit)
SET edit = row, edit.domain = $domain
