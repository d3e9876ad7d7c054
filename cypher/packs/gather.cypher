// For each list of nodes in $members, what its pack is made from. Ratings are in hundredths, and a
// day is Python's ordinal. An opinion that has no feature yet is not among those `linked`.
UNWIND $members AS ids
CALL (ids) {
  UNWIND ids AS id
  MATCH (review) WHERE elementId(review) = id
  RETURN collect(review {
    .key, .number, .english, .mined, .vectors,
    day: coalesce(duration.inDays(date('0001-01-01'), review.date).days + 1, 0),
    rating: coalesce(toInteger(round(100 * review.rating)), 0),
    votes: coalesce(review.helpful, -1),
    length: size(review.text),
    author: coalesce(head([(author)-[:WROTE]->(review) | author.id]), ''),
    fields: [key IN keys(review) WHERE key STARTS WITH 'field_' | [key, review[key]]],
    linked: [
      (review)-[:EXPRESSES|DROPPED]->(opinion) WHERE opinion.feature IS NOT NULL OR (opinion)-[:MAKES]->() |
      [
        opinion.id, opinion.orientation, opinion.kind, coalesce(opinion.feature, ''),
        coalesce(head([(opinion)-[:MAKES]->(point) | point.name]), ''), opinion:Corrected
      ]
    ]
  }) AS reviews
}
RETURN reviews
