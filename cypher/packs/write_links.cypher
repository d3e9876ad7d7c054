// Stores the links of the packs $rows. From here on, their new reviews are counted.
UNWIND $rows AS row
MATCH (pack:Pack {domain: $domain, subject: row.subject, part: row.part})
SET pack += row {.links, .links_key}
WITH pack WHERE 'next_reviews' IN keys(pack)
SET pack.reviews = pack.next_reviews
REMOVE pack.next_reviews
