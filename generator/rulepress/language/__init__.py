"""The formula language: text to syntax tree to typed tree."""
