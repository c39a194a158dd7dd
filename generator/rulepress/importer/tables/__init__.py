"""Finds the pages' tables, and moves them into YAML."""
