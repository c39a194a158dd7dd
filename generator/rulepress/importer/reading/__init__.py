"""Reads the originals into drafts, in the Markdown that Rulepress reads."""
