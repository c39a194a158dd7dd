"""The kinds of evidence for where a link led. Each module weighs one kind, and gives clues."""
