"""Points the drafts' links at the new pages and files."""
