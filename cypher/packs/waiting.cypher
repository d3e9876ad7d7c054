// The packs of $domain that were made again, and not yet linked.
MATCH (pack:Pack {domain: $domain})
WHERE pack.subject IS NOT NULL AND pack.part IS NOT NULL AND 'next_reviews' IN keys(pack)
RETURN collect([pack.subject, pack.part]) AS places
