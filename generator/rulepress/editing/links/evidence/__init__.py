"""The kinds of evidence for where a link led. Each module reads one kind, and gives clues."""
