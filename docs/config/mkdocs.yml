# The manual as a site: `make docs`. MkDocs does not allow this file in `docs_dir` itself.
site_name: Rulepress
docs_dir: ..
site_dir: ../../build/docs
exclude_docs: |
  /config/
  /screenshots.py
  /morale.png
use_directory_urls: false # so that the pages open straight from the disk
strict: true
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
hooks: [hooks.py]
theme:
  name: material
  font: false
  features: [navigation.sections, navigation.footer, content.code.copy]
markdown_extensions: [pymdownx.superfences]

nav:
  - index.md
  - how-do-i.md
  - Start:
      - start/install.md
      - start/tutorial.md
      - start/projects.md
  - How to:
      - how-to/import.md
      - how-to/import-entries.md
      - how-to/import-a-site.md
      - how-to/import-other-files.md
      - how-to/repair-links.md
      - how-to/editors.md
      - how-to/rename.md
      - how-to/cookbook.md
      - how-to/keep-secrets.md
      - how-to/release.md
      - how-to/hack.md
      - how-to/supplements.md
      - how-to/translate.md
      - how-to/publish.md
      - how-to/customize.md
      - how-to/print.md
      - how-to/export.md
  - Reference:
      - Writing a book:
          - format.md
          - reference/books.md
          - reference/prose.md
          - reference/other-markdown.md
          - reference/values.md
          - reference/records.md
          - reference/tables.md
          - reference/roll-tables.md
          - reference/decks.md
          - reference/spreadsheets.md
          - reference/json-sources.md
          - reference/entries.md
          - reference/filters.md
          - reference/rules.md
          - reference/generators.md
          - reference/patterns.md
          - reference/formulas.md
          - reference/odds.md
      - reference/site.md
      - reference/settings.md
      - reference/commands.md
      - reference/errors.md
      - reference/limits.md
      - reference/python.md
      - reference/javascript.md
      - reference/json.md
  - Internals:
      - architecture.md
      - internals/release-format.md
      - internals/incremental.md
      - internals/safety.md
      - internals/speed.md
      - internals/evidence.md
