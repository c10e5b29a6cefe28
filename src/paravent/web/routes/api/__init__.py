"""The HTTP API, for bots and for our own pages."""
