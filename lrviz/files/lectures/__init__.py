"""Lecture files. See docs/lecture-format.md."""
