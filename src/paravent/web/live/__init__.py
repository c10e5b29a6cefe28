"""Telling each connected seat when what it sees has changed."""
