"""The command line: parse arguments, call the API, show the result."""
