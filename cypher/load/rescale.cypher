// Moves the marks of $column from the scale $old to $new. $stars maps each mark to its rating.
// Ratings settle doubtful opinions, so those reviews are marked to be mined again.
MATCH (domain:Domain {name: $domain})<-[:IN_DOMAIN]-(subject:Subject)<-[:ABOUT]-(review)
WHERE review.rating_column = $column AND review.scale = $old AND review.scale_given IS NULL
SET review.scale = $new, review.rating = $stars[review.mark], review.miner = '', domain.miner = ''
SET subject:Uncounted
