"""Plumbing that knows nothing of books: files, folders, the cache and the values of options."""
