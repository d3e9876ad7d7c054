"""A private Neo4j server that oprank fetches and runs."""
