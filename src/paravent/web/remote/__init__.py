"""Reaching a laptop from the internet, through a tunnel or another public address."""
