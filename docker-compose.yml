# A Neo4j in Docker, for those who prefer it to the server that oprank runs itself.
# See docs/server.md.
name: oprank

services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - 127.0.0.1:7474:7474 # Browser
      - 127.0.0.1:7687:7687 # Bolt
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to eight or more characters, without a slash}
      # About what the local server may take by default.
      NEO4J_server_memory_heap_max__size: 1350m
      NEO4J_server_memory_pagecache_size: 900m
      # Otherwise a stop waits ten seconds for more traffic, which is all that Docker allows it.
      NEO4J_internal_dbms_bolt_netty__server__shutdown__quiet__period: "0"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # A read-only query may use LOAD CSV, so that must open no file and no URL.
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      # Only this policy keeps Browser from fetching analytics and fonts.
      NEO4J_dbms_security_http__static__content__security__policy__header: "default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687"
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 60s

volumes:
  data:
