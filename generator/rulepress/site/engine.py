"""Runs MkDocs on a staged project."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from ..diagnostics import Code, Refusal
from .settings import Settings


def run_mkdocs(staged: Path, output: Path, settings: Settings) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # the version of MkDocs is pinned
    with _captured_log() as log:
        try:
            build(load_config(str(staged / "mkdocs.yml"), site_dir=str(output)))
        except MkDocsException as error:
            message = log.buffer[0].getMessage() if log.buffer else str(error)
            key = re.match(r"Config value '(\w+)'", message)
            place = settings.place_of(key[1] if key else "theme")
            hint = "correct this setting; MkDocs' manual lists the values that it takes"
            raise Refusal.of(Code.BAD_SETTING, place, message, hint) from None
    for source_map in output.glob("assets/**/*.map"):  # half of the theme's size
        source_map.unlink()


@contextmanager
def _captured_log() -> Iterator[BufferingHandler]:
    """Keeps these runs out of the log of a `mkdocs` command that started them."""
    logger, errors = logging.getLogger("mkdocs"), BufferingHandler(capacity=1000)
    errors.setLevel(logging.ERROR)
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [errors], False
    try:
        yield errors
    finally:
        logger.handlers, logger.propagate = before
