// Every judgement of $domain (or of all, for null), and whether its opinion is in the store.
MATCH (judgement:Judgement)
WHERE $domain IS NULL OR judgement.domain = $domain
RETURN
  judgement.user AS user, judgement.query AS query, judgement.opinion AS opinion,
  judgement.relevance AS relevance, NOT judgement:Unmatched AS matched,
  judgement.domain AS domain, judgement.subject AS subject, judgement.sentence AS sentence
ORDER BY user, query, opinion
