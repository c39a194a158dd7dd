"""The Jinja templates and styles of a Rulepress site."""
