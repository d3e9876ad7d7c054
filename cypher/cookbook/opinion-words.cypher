// The words that people use for a feature.
MATCH (:Feature {name: 'combat' /* $feature */})<-[:ON]-(opinion)
UNWIND opinion.opinion_words AS word
RETURN toLower(word) AS word, opinion.orientation AS orientation, count(*) AS opinions
ORDER BY opinions DESC, word LIMIT 20 /* $top */
