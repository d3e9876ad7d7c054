// The people who share the most interests with a reader.
MATCH (:Person {id: 'mira' /* $user */})-[:INTERESTED_IN]->(interest)<-[:INTERESTED_IN]-(person)
WITH person, interest ORDER BY interest.name
RETURN person.name AS person, collect(interest.name) AS interests
ORDER BY size(interests) DESC, person LIMIT 20 /* $top */
