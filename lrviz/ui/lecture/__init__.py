"""Captions, the list of scenes, and moving through it."""
