// Gives each point of $rows its new name, which spares moving its opinions.
UNWIND $rows AS row
MATCH (point:Point {domain: $domain, name: row.old})
SET point.name = row.new
