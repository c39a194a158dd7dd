"""Reads YAML with its places, and explains the ways in which it trips an editor."""
