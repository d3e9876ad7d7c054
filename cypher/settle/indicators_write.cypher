// Creates or updates indicators.
UNWIND $rows AS row
MERGE (indicator:Indicator {domain: $domain, kind: row.kind, text: row.text})
ON CREATE SET indicator.hub = 0.0
SET indicator.orientation = row.orientation
