"""Turns web pages into Markdown."""
