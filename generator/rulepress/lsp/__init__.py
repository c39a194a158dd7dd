"""The language server: an editor's messages in, and what the books say out."""
