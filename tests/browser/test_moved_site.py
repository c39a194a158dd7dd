"""A book that was a MkDocs site."""

from playwright.sync_api import expect

SEA = """
    ---
    redirect_from: /Old/sea.html
    ---
    # Sea

    ## Weather

    === "Calm"

        Row.

    === "Storm"

        Bail.

    ```mermaid
    graph LR; A-->B
    ```
    """
SETTINGS = """
    markdown_extensions:
      - pymdownx.tabbed
      - pymdownx.superfences: {custom_fences: [{name: mermaid, class: mermaid}]}
    """


def test_an_old_link_leads_to_working_tabs_and_no_diagram_is_fetched(project, serve, page):
    project.write({"book.yaml": "title: Demo\nmarkdown: mkdocs\n", "sea.md": SEA})
    top = serve(project.put({"mkdocs.yml": SETTINGS}).build().folder)
    page.goto(f"{top}Old/sea.html#weather")
    page.wait_for_url(f"{top}demo/latest/sea/#weather")
    expect(page.get_by_text("Bail.")).to_be_hidden()
    page.get_by_role("link", name="Storm").click()
    expect(page.get_by_text("Bail.")).to_be_visible()
    expect(page.get_by_text("graph LR")).to_be_visible()
