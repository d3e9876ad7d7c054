// Creates the reviews $rows with their opinions. An author is Stale until their name is worked out
// again, and a subject is Uncounted until it is packed again.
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
  CREATE (review)-[:EXPRESSES]->(opinion:Opinion)
  SET
    opinion = properties,
    opinion.domain = $domain,
    opinion.subject = row.subject,
    opinion.author = head(row.authors),
    opinion.date = review.date,
    opinion.site = review.url
)
