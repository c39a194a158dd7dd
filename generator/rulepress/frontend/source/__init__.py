"""The readers of YAML, Markdown and spreadsheets, which keep the place of every word."""
