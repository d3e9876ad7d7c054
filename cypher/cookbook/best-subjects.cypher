// The subjects that do best on a feature. Two imaginary opinions each way keep a single rave down.
MATCH (subject:Subject)-[tally:HAS_FEATURE]->(:Feature {name: 'combat' /* $feature */})
RETURN subject.name AS subject, tally.positive AS positive, tally.negative AS negative
ORDER BY (positive + 2.0) / (positive + negative + 4) DESC, subject LIMIT 20 /* $top */
