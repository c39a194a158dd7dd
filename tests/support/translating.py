"""Fills in PO files as a translator would, through Babel's reader, which Rulepress does not use."""

import re

from babel.messages.pofile import read_po, write_po

from rulepress.project.driver import Project
from rulepress.project.run import Run

_KEPT = re.compile(
    r"\{\{.*?\}\}|\{%.*?%\}|\{\w+\}|\[\[[^\]|]*[\]|]|\]\([^)]*\)|\]\[[^\]]*\]|\[\^\w+\]|<[^<>]*>"
    r"|&#?\w+;|\b\d*[dD]\d+\w*|([A-Za-z]+)"
)
_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ",
)


def pseudo(text):
    """Return the text in Greek letters, but for its values, link targets and dice."""
    return _KEPT.sub(lambda found: found[0].translate(_GREEK) if found[1] else found[0], text)


def po_path(project, language="de", book="demo"):
    return project.root / "rules_src" / book / "_translations" / f"{language}.po"


def messages(project, language="de", book="demo"):
    """Renew the file, and return its messages by their originals."""
    result = project.run("translate", language, "--book", book)
    assert result.exit_code == 0, result.output
    with po_path(project, language, book).open("rb") as file:
        return {each.id: each for each in read_po(file) if each.id}


def translate(project, words=pseudo, language="de", book="demo"):
    """Renew the file and fill it in, from a mapping whose every key it must have, or a function."""
    found, path = messages(project, language, book), po_path(project, language, book)
    with path.open("rb") as file:
        catalog = read_po(file)
    assert callable(words) or words.keys() <= found.keys(), [*found]
    for message in (each for each in catalog if each.id):
        if not callable(words):
            message.string = words.get(message.id, message.string)
        elif message.pluralizable:
            message.string = tuple(words(message.id[at > 0]) for at in range(catalog.num_plurals))
        else:
            message.string = words(message.id)
        message.flags -= {"fuzzy"} if callable(words) or message.id in words else set()
    with path.open("wb") as file:
        write_po(file, catalog, include_previous=True)
    return project


def translated_book(project, language="de", book="demo"):
    opened = Project(project.root, Run())
    return opened.with_translations(opened.edition(book)).in_language(language).book
