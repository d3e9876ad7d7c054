"""The only code that talks to Neo4j: typed reads and writes, in files named for their subject.

`statements` runs queries by name, and nothing outside this package may import it.
"""
