// The subjects of up to $most opinions of $domain whose sentence matches the Lucene query $wanted.
CALL db.index.fulltext.queryNodes('oprank_opinion_words', $wanted) YIELD node
WHERE node.domain = $domain
WITH node LIMIT $most
RETURN collect(node.subject) AS subjects
