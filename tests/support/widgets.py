"""Working a rule's form in a browser."""


def opened(page, address, id):
    """Go to the address, and return the rule's widget with its form open."""
    page.goto(address)
    widget = page.locator(f'[data-play="{id}"]')
    widget.locator("[aria-expanded]").click()
    return widget
