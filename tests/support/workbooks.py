"""Makes Excel files."""

from io import BytesIO

from openpyxl import Workbook


def workbook_of(*rows):
    """Return a workbook whose one sheet has these rows."""
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def as_file(book):
    book.save(content := BytesIO())
    return content.getvalue()
