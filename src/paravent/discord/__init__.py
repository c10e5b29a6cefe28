"""Discord: a table's public story in a channel, and a bot through which its players act."""
