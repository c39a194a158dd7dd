"""Patterns: how they are read, how their phrases are found, and how prose is proofread."""
