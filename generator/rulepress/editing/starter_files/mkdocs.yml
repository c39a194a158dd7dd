site_name: "My Site"
# site_url: https://example.org/rules/

# These three let `mkdocs build` and `mkdocs serve` work as well as `rulepress`.
docs_dir: rules_src
theme:
  name: material
plugins:
  - rulepress

# extra:
#   header_links:
#     - {title: Discord, url: "https://discord.gg/your-invite"}
