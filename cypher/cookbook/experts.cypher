// The authors who have written about a feature for the most subjects.
MATCH (:Feature {name: 'combat' /* $feature */})<-[:ON]-(opinion)<-[:EXPRESSES]-()<-[:WROTE]-(author)
RETURN
  author.id AS author, author.name AS name, count(DISTINCT opinion.subject) AS subjects,
  count(opinion) AS opinions
ORDER BY subjects DESC, opinions DESC, author LIMIT 20 /* $top */
