"""What turns staged pages into a site: MkDocs with Material, or Zensical."""
