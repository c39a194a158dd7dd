"""Pages: `drafts.py` makes them, `layout.py` places embeds, and `links.py` resolves links."""
