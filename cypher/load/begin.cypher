// Marks $domain as changing, and $files (a list) as being loaded into it.
// $settings is JSON, or null to keep the present ones.
MERGE (domain:Domain {name: $domain})
ON CREATE SET domain.loading = [], domain.sentences = 0, domain.usual_change = 0.0
SET
  domain.settled = false,
  domain.loading = domain.loading + [file IN $files WHERE NOT file IN domain.loading],
  domain.settings = coalesce($settings, domain.settings, '{}')
