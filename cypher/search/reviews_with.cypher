// $most of the reviews of $domain, from $skip on, whose text matches the Lucene query $wanted and
// that pass the filters. With each, where the sentences of its opinions are.
CALL db.index.fulltext.queryNodes('oprank_review_words', $wanted) YIELD node AS review, score
WHERE review.domain = $domain AND ($reviews IS NULL OR review.number IN $reviews)
MATCH (review)-[:ABOUT]->(subject)
WHERE $subject IS NULL OR subject.name = $subject
WITH review, score, subject, head([(person)-[:WROTE]->(review) | person.id]) AS author
WHERE $except_author IS NULL OR author IS NULL OR author <> $except_author
WITH review, subject, author ORDER BY score DESC, review.key SKIP $skip LIMIT $most
RETURN
  review.id AS review, review.key AS review_key, author, review.author_name AS author_name,
  toString(review.date) AS date, review.url AS site, subject.name AS subject, review.text AS text,
  [
    (review)-[:EXPRESSES]->(opinion) WHERE opinion.in_title IS NULL
    | [opinion.sentence_start, opinion.sentence_start + size(opinion.sentence)]
  ] AS with_opinions
