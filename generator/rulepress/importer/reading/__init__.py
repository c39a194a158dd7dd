"""Reads the originals into pages, in the Markdown that Rulepress reads."""
