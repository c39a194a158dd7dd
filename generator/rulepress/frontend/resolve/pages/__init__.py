"""Pages: their addresses, what each embeds, and where each link leads."""
