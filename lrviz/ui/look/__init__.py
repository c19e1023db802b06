"""Colours, type, icons, language and formulas."""
