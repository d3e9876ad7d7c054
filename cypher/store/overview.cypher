// The store's format, its domains, and any work that was begun and not finished.
RETURN
  head(COLLECT { MATCH (store:OprankStore) RETURN store.format }) AS format,
  EXISTS { MATCH (store:OprankStore) WHERE store.restoring } AS restoring,
  COLLECT {
    MATCH (domain:Domain) WHERE domain.settled IS NOT NULL
    RETURN domain {
      .name, .settled, .loading, .miner, .settings, .sentences, .period, .usual_change,
      .class_concept, .ranking
    }
    ORDER BY domain.name
  } AS domains
