"""What every layer shares: names, refusals, languages, limits and dice."""
