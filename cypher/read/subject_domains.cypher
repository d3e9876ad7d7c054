// The domains that have a subject called exactly $name.
MATCH (domain:Domain)
MATCH (subject:Subject {domain: domain.name, name: $name})
RETURN domain.name AS domain, subject.name AS subject, COUNT { (subject)<-[:ABOUT]-() } AS reviews
