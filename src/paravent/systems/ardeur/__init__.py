"""Ardeur at a table: actions that wait, margins, contexts and the economy of ardeur."""
