"""Turns the text of the Homebrewery and of GM Binder into plain Markdown."""
