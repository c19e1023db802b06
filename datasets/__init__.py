"""Real data; README.md gives each source and licence."""
