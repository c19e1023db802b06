"""Markdown: in captions, and as a whole lecture. See docs/markdown.md."""
