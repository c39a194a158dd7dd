site_name: Rulepress samples
site_description: Two unofficial sample books, and a hack of one. Every table, rule and example in them is checked and tested.

docs_dir: rules_src
theme:
  name: material
plugins:
  - rulepress

extra:
  header_links:
    # A real book puts its own invite here.
    - {title: Join the Discord, url: "https://discord.com/"}
