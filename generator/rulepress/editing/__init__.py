"""What writes a project's sources."""
