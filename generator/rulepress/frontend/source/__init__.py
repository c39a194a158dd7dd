"""Reads YAML, Markdown and spreadsheets, keeping the place of every word."""
