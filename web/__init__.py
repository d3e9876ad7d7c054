"""The opinion search engine in the browser."""
