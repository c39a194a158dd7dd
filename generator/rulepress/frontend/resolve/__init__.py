"""From written shapes to a Book: names, types, rows, coverage, pages and links."""
