"""What turns staged pages into a site: MkDocs with Material, or Zensical."""

from .staged import Engine, Staged, StagedPage, file_of, output_of

__all__ = ["Engine", "Staged", "StagedPage", "file_of", "output_of"]
