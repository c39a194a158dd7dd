"""The one driver: it loads, checks, tests, builds and releases a project's books."""
