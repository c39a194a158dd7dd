"""Reads a Jekyll site, with the menu of the theme just-the-docs."""
