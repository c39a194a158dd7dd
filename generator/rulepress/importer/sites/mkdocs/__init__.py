"""Reads a MkDocs site, whose pages keep their own Markdown."""
