// From format 5: gives each review of $rows what its opinions kept, and marks it to be packed.
UNWIND $rows AS row
MATCH (review)-[:ABOUT]->(subject) WHERE elementId(review) = row.node
SET review += row.properties, subject:Uncounted
WITH review
MATCH (review)-[:EXPRESSES|DROPPED]->(opinion)
REMOVE
  opinion:Unlinked, opinion.vector, opinion.gist, opinion.mentions, opinion.sentence_key,
  opinion.review_length, opinion.review_rating, opinion.experience, opinion.images,
  opinion.image_sum, opinion.other_reviews, opinion.other_votes, opinion.found_point
