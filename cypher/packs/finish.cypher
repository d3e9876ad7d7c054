// Marks each subject of $rows as packed in so many parts, and deletes any more that it had.
UNWIND $rows AS row
MATCH (subject:Subject {domain: $domain, name: row.subject})
REMOVE subject:Uncounted
WITH row
MATCH (pack:Pack {domain: $domain, subject: row.subject})
WHERE pack.part >= row.parts
DELETE pack
