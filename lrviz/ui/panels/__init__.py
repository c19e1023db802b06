"""One group of controls a file."""
