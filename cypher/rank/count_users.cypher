// The divisor of equation 10: the people who rated an author or judged an opinion.
MATCH (user:User)
RETURN count(user) AS users
