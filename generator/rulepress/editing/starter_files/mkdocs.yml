site_name: "My Site"
# site_url: https://example.org/rules/

# These two make each page and table link to its file, for editing in a browser.
# repo_url: https://github.com/your-name/your-rules
# edit_uri: edit/main/rules_src/

# These three let `mkdocs build` and `mkdocs serve` work as well as `rulepress`.
docs_dir: rules_src
theme:
  name: material
plugins:
  - rulepress

# extra:
#   header_links:
#     - {title: Discord, url: "https://discord.gg/your-invite"}
