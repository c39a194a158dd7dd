"""Checks a book's sources and builds its model. `library.py` runs the steps in order."""
