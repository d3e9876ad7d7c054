// The queries for which $user has judged the opinion $opinion.
MATCH (judgement:Judgement {opinion: $opinion, user: $user})
RETURN collect(judgement.query) AS queries
