"""Posting a table's public story to a Discord channel, through a webhook."""
