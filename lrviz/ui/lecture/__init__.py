"""Making a lecture, and moving through it."""
