// Up to $limit of the nodes and relationships that oprank did not make.
CALL () {
  MATCH (node)
  WHERE NOT CASE
    WHEN node:Review|Opinion|Subject|Feature|Term|Candidate|Indicator|Point|Evidence|Spare|Vocabulary|Pack|Edit|PointRule|Correction|Dropped
      THEN node.domain IS NOT NULL
    WHEN node:Person THEN node.id IS NOT NULL AND all(key IN keys(node) WHERE key IN ['id', 'name'])
    WHEN node:Interest THEN keys(node) = ['name']
    WHEN node:Domain THEN node.settled IS NOT NULL
    WHEN node:Judgement THEN node.opinion IS NOT NULL
    ELSE node:Forgotten|OprankStore|OprankLock
  END
  RETURN labels(node) AS labels, properties(node) AS properties
  UNION ALL
  MATCH ()-[edge]->()
  WHERE NOT edge:ABOUT|DROPPED|EXPRESSES|HAS_FEATURE|HYPONYM_OF|INDICATES|INTERESTED_IN|IN_DOMAIN|JUDGED|KNOWS|MADE|MAKES|MEANS|NAMES|ON|TRUSTS|WROTE
  RETURN [type(edge)] AS labels, properties(edge) AS properties
}
RETURN labels, properties
LIMIT $limit
