"""Hacks in a scratch project, and the comparison of a hack with the book that it should equal."""

import json
import shutil
from dataclasses import replace

from rulepress.releases.schema.writing import book_to_json


def write_hack(project, files=None, settings="", extends="demo@1.0.0", id="hack"):
    """Write a hack that has its parent's title."""
    title = project.book(extends.partition("@")[0]).title
    book = f"title: {json.dumps(title)}\nextends: {extends}\n{settings}"
    return project.write({"book.yaml": book, **(files or {})}, book=id)


def copy_sources(project, id="demo", to="by-hand"):
    sources = project.root / "rules_src"
    shutil.copytree(sources / id, sources / to, ignore=shutil.ignore_patterns("_releases"))


def as_stored(book):
    """The lines of all that a release would hold. An old site's addresses stay with one book."""
    pages = tuple(replace(page, redirect_from=()) for page in book.pages)
    return json.dumps(book_to_json(replace(book, pages=pages)), indent=0).splitlines()
