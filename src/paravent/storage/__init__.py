"""Tables as they are kept: a journal in SQLite or PostgreSQL, and archives."""
