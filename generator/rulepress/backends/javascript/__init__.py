"""Prints a book as JavaScript that means exactly what its Python does."""
