// Drops every subject's packed verdicts, so that they are counted again.
MATCH (:Subject)-[stored:IN_DOMAIN]->()
REMOVE stored.verdicts
