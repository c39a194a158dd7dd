"""What leads a reader around an edition: its sidebar, its glossary and what refers to what."""
