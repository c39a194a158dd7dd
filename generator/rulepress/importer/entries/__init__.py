"""Finds pages and sections that repeat one shape, and makes each such run a table of entries."""
