"""Loading, saving, recovery and quitting."""
