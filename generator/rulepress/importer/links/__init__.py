"""Points the pages' links at the new pages and files."""
