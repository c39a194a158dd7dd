"""Finds the drafts' tables, and moves them into YAML."""
