"""The live table: an HTTP API, event streams and pages, all doors on the one service."""
