// The indicators of $domain.
MATCH (indicator:Indicator {domain: $domain})
WHERE indicator.kind IS NOT NULL AND indicator.text IS NOT NULL
RETURN collect([indicator.kind, indicator.text, indicator.orientation]) AS rows
