"""Reads JSON, and turns its lists into tables."""
