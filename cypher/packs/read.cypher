// The $tables of the packs at $places, in that order; null where one has just gone.
// `latest_reviews` takes in those that readers are not yet to count.
UNWIND $places AS place
OPTIONAL MATCH (pack:Pack {domain: $domain, subject: place[0], part: place[1]})
RETURN collect([
  name IN $tables |
  CASE name WHEN 'latest_reviews' THEN coalesce(pack.next_reviews, pack.reviews) ELSE pack[name] END
]) AS packs
