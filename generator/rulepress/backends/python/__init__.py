"""Prints the lowered form as Python, and runs it."""
