"""The reader of YAML, which keeps places and explains how YAML trips an editor."""
