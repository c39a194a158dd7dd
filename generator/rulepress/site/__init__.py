"""From Books to a site: pages staged as Markdown, then built by MkDocs and Material."""
