"""Turns Word documents into Markdown, by way of HTML."""
