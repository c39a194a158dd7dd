"""The typed tree, printed as Python."""
