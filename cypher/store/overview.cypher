// The store's format, its domains, and any work that was begun and not finished.
RETURN
  head(COLLECT {
    MATCH (store:OprankStore) RETURN store {.format, .migrating_from, .restoring, .forgetting}
  }) AS store,
  COLLECT {
    MATCH (domain:Domain) WHERE domain.settled IS NOT NULL
    RETURN domain {
      .name, .settled, .loading, .miner, .settings, .sentences, .period, .usual_change,
      .class_concept, .ranking, .catalogued_by, .grouped_by, .counted, .expected,
      reviews: coalesce(domain.reviews, 0),
      edited: domain.edited IS NOT NULL,
      thumbs: coalesce(domain.thumbs, false)
    }
    ORDER BY domain.name
  } AS domains
