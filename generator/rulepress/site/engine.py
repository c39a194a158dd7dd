"""Runs MkDocs on a staged project."""

import logging
import os
import re
import shutil
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

from jinja2 import BytecodeCache, Environment, TemplateNotFound
from jinja2.bccache import Bucket
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from ..diagnostics import Code, Refusal
from .settings import Settings


class _CompiledTemplates(BytecodeCache):
    """Shared by all runs: compiling Material's templates is half the time of a small edition."""

    def __init__(self) -> None:
        self._stored: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._stored.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._stored[bucket.key] = bucket.bytecode_to_string()

    def attach(self, templates: Environment, **_: object) -> None:
        templates.bytecode_cache = self


_COMPILED = _CompiledTemplates()


def run_mkdocs(staged: Path, output: Path, settings: Settings) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # the version of MkDocs is pinned
    with _captured_log() as log:
        try:
            config = load_config(str(staged / "mkdocs.yml"), site_dir=str(output))
            config.plugins.events["env"].append(_COMPILED.attach)
            build(config)
        except MkDocsException as error:
            message = log.buffer[0].getMessage() if log.buffer else str(error)
            key = re.match(r"Config value '(\w+)'", message)
            place = settings.place_of(key[1] if key else "theme")
            hint = "correct this setting; MkDocs' manual lists the values that it takes"
            raise Refusal.of(Code.BAD_SETTING, place, message, hint) from None
    # Source maps and Material's own search are nine tenths of its size, and nothing loads them.
    for source_map in output.glob("assets/**/*.map"):
        source_map.unlink()
    for unused in ("lunr", "workers"):
        shutil.rmtree(output / "assets" / "javascripts" / unused, ignore_errors=True)


@contextmanager
def settings_blamed(settings: Settings) -> Iterator[None]:
    """Material does not check its settings: a bad one fails in the template that uses it."""
    try:
        yield
    except TemplateNotFound as error:
        icon = str(error.name).removeprefix(".icons/").removesuffix(".svg")
        hint = "name one of Material's icons, such as `material/sword`"
        message = f"there is no icon `{icon}`"
        raise Refusal.of(Code.BAD_SETTING, settings.place_of(icon), message, hint) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        if not any("material" in Path(f.filename).parts and ".html" in f.filename for f in frames):
            raise
        hint = "compare `theme` and `extra` with Material's manual"
        message = f"Material cannot use these settings: {error}"
        place = settings.place_of("theme", "extra")
        raise Refusal.of(Code.BAD_SETTING, place, message, hint) from None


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
