// Makes the spare parts of $domain its evidence, and what was its evidence spare.
WITH
  COLLECT { MATCH (part:Evidence {domain: $domain}) RETURN part } AS old,
  COLLECT { MATCH (part:Spare {domain: $domain}) RETURN part } AS new
FOREACH (part IN old | REMOVE part:Evidence SET part:Spare)
FOREACH (part IN new | REMOVE part:Spare SET part:Evidence)
