// Up to $most opinions whose sentence matches the Lucene query $wanted.
CALL db.index.fulltext.queryNodes('oprank_opinion_words', $wanted, {limit: $most}) YIELD node
RETURN collect(node.id) AS ids
