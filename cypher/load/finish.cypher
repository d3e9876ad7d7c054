// Marks $files as loaded, and every review of $domain as read by $miner.
MATCH (domain:Domain {name: $domain})
SET domain.loading = [file IN domain.loading WHERE NOT file IN $files], domain.miner = $miner
REMOVE domain.expected
