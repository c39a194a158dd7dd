"""Reads the originals that are not plain Markdown or spreadsheets."""
