# Material's settings for every edition. The same key under `theme` in mkdocs.yml replaces one.
font: false # Material would fetch its fonts from a third party
icon:
  logo: material/book-open-page-variant
features:
  - navigation.footer
palette:
  - media: "(prefers-color-scheme: light)"
    scheme: default
    primary: custom
    accent: custom
    toggle: {icon: material/weather-night, name: switch_to_dark}
  - media: "(prefers-color-scheme: dark)"
    scheme: slate
    primary: custom
    accent: custom
    toggle: {icon: material/weather-sunny, name: switch_to_light}
