# Checks every pull request, and publishes the main branch on GitHub Pages.
# Turn it on once, under Settings → Pages → Source: GitHub Actions.
name: Rulebooks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      # With the last build's cache, old releases are not built again.
      - uses: actions/cache@v5
        with:
          path: build/cache
          key: rulepress-${{ github.sha }}
          restore-keys: rulepress-
      - run: rulepress build --format github
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

      # A pull request's summary gets the site that it would make, and its errata.
      - if: github.event_name == 'pull_request'
        uses: actions/upload-artifact@v6
        with:
          name: site
          path: site
      - if: github.event_name == 'pull_request'
        uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: build/base
      - if: github.event_name == 'pull_request'
        continue-on-error: true # the pull request may be mending a book that has errors
        run: rulepress diff --base build/base --format markdown >> "$GITHUB_STEP_SUMMARY"

  deploy:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
