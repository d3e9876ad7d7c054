// From format 5: the evidence and the opinions of the reviews $ids.
UNWIND $ids AS node
MATCH (review) WHERE elementId(review) = node
RETURN node, review.evidence AS evidence, [(review)-[:EXPRESSES|DROPPED]->(opinion) | opinion {
  .id, .sentence, .sentence_start, .start, .end, .in_title, .orientation, .kind, .term, .confidence,
  .mentions, .gist, .vector, .as_mined
}] AS opinions
