// Records judgements. Each is a node of its own, so that it outlives the opinion that it judged.
UNWIND $rows AS row
MERGE (user:Person {id: row.user})
SET user:User:Stale
MERGE (judgement:Judgement {opinion: row.opinion, user: row.user, query: row.query})
MERGE (user)-[:MADE]->(judgement)
SET judgement:Unmatched, judgement.relevance = row.relevance
// A new model may have given the id to another opinion, and that is the one judged now.
WITH judgement WHERE EXISTS { MATCH (:Opinion {id: judgement.opinion}) }
REMOVE judgement.term
