"""The one driver: it loads, checks, tests, builds and releases a project's books."""

from .driver import Project, Run

__all__ = ["Project", "Run"]
