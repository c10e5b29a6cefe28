"""The two systems, side by side."""
