"""What turns staged pages into a site: MkDocs with Material, or Zensical."""

from .staged import Staged, StagedPage, file_of

__all__ = ["Staged", "StagedPage", "file_of"]
