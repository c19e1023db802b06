"""Presenting: the projector, the lecturer's console, and the screens that they stand on."""
