// Creates the reviews $rows with their opinions. An opinion is Unlinked until it has its feature,
// an author is Stale until their experience and reputation are worked out again, and a subject is
// Uncounted until its tables are packed again.
MATCH (domain:Domain {name: $domain})
UNWIND $rows AS row
MERGE (subject:Subject {domain: $domain, name: row.subject})
ON CREATE SET subject.own_terms = []
MERGE (subject)-[:IN_DOMAIN]->(domain)
SET subject:Uncounted
CREATE (review:Review)-[:ABOUT]->(subject)
SET
  review = row.review,
  review.domain = $domain,
  review.date = date(localdatetime(row.date)),
  review.written = localdatetime(row.date),
  review.edited = localdatetime(row.edited)
FOREACH (id IN row.authors |
  MERGE (author:Person {id: id})
  SET author:Author:Stale
  CREATE (author)-[:WROTE]->(review)
)
FOREACH (properties IN row.opinions |
  CREATE (review)-[:EXPRESSES]->(opinion:Opinion:Unlinked)
  SET
    opinion = properties,
    opinion.domain = $domain,
    opinion.subject = row.subject,
    opinion.author = head(row.authors),
    opinion.date = review.date,
    opinion.site = review.url,
    opinion.review_rating = review.rating,
    opinion.review_length = size(review.text)
)
