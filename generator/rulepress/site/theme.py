"""The theme: Rulepress's templates, overlaid with a project's own."""

import os
import re
import shutil
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any

import jinja2
import material
import yaml
from jinja2.bccache import Bucket

import rulepress_theme

from ..diagnostics import Code, Refusal, SourceFile
from ..model.labels import Labels, parse_labels
from ..util.cache import NO_CACHE, Cache

_BUILT_IN = Path(rulepress_theme.__file__).parent
_MATERIAL = Path(material.__file__).parent / "templates"
_UNPUBLISHED = ("*.py", "*.typ", "feed.xml", "py.typed", "__pycache__", ".*", "labels", "exports")
_NOT_FOR_MKDOCS = ("book", "errata", "exports")
_COMMENT_LINES = re.compile(rb"(?ms)^ *(/\*.*?\*/|//[^\n]*)")


class Theme:
    def __init__(self, overrides: Path | None, cache: Cache = NO_CACHE) -> None:
        self._cache = cache
        self._overrides = overrides = overrides or _BUILT_IN
        # A project may mirror the theme's own folder, or put files straight into site_templates.
        layers = [overrides, overrides / _BUILT_IN.name, _BUILT_IN]
        self._layers = [layer for layer in layers if layer.is_dir()]
        self.templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(self._layers),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
            bytecode_cache=CompiledTemplates(cache) if cache.folder else None,
        )
        self._labels: dict[object, Labels] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Theme, (self._overrides, self._cache)

    def settings(self) -> dict[str, Any]:
        """Return the theme's settings for Material, which mkdocs.yml may change."""
        path = self._path_of("mkdocs_theme.yml")
        try:
            return dict(yaml.safe_load(path.read_bytes()))
        except (yaml.YAMLError, TypeError, ValueError):
            raise self._failure(path, 1, "it is not a set of settings") from None

    def labels(self, language: str, own: Mapping[str, str]) -> Labels:
        key = (language, *own.items())
        if key not in self._labels:
            self._labels[key] = Labels.of(language, own, self._read_labels)
        return self._labels[key]

    @cached_property
    def overrides_frame(self) -> bool:
        """Return whether the project has a template of its own that MkDocs renders."""
        own = (layer for layer in self._layers if layer != _BUILT_IN)
        names = (path.relative_to(layer) for layer in own for path in layer.rglob("*.*ml"))
        templates = (name for name in names if name.suffix in (".html", ".xml"))
        return any(name.parts[0] not in (*_NOT_FOR_MKDOCS, _BUILT_IN.name) for name in templates)

    def overrides(self, name: str) -> bool:
        """Return whether the project has a file that differs from the theme's of this name."""
        return self._path_of(name).read_bytes() != (_BUILT_IN / name).read_bytes()

    @property
    def state(self) -> str:
        return self._cache.contents_of("templates", [self._overrides])

    def has(self, name: str) -> bool:
        return any((layer / name).is_file() for layer in (*self._layers, _MATERIAL))

    def language_for(self, language: str) -> str:
        """Return the nearest language that Material has words for."""
        known = {name.lower(): name for name in material_languages()}
        return known.get(language.lower()) or known.get(language.lower().split("-")[0], "en")

    def render(self, template: str, **values: object) -> str:
        return self.templates.get_template(template).render(values)

    def macro(self, template: str, name: str) -> Callable[..., str]:
        macros: dict[str, Callable[..., str]] = vars(self.templates.get_template(template).module)
        if name not in macros:
            raise self._failure(self._path_of(template), 1, f"it has no macro `{name}`")
        return macros[name]

    def files_in(self, folder: str) -> dict[str, Path]:
        """Return the theme's files in a folder, by their names there."""
        return {
            path.relative_to(layer / folder).as_posix(): path
            for layer in reversed(self._layers)
            for path in sorted((layer / folder).rglob("*"))
            if path.is_file()
        }

    def copy_to(self, folder: Path) -> None:
        ignore = shutil.ignore_patterns(*_UNPUBLISHED, _BUILT_IN.name)
        for layer in reversed(self._layers):
            copy = _copy_without_comments if layer == _BUILT_IN else shutil.copyfile
            shutil.copytree(layer, folder, ignore=ignore, copy_function=copy, dirs_exist_ok=True)
        _inline_imports(folder / "assets/rulepress.css")

    @contextmanager
    def blaming_templates(self) -> Iterator[None]:
        """Turn a failure in one of the project's templates into a diagnostic at its line."""
        try:
            yield
        except Refusal:
            raise
        except UnicodeDecodeError as error:
            own = (path for path in self._overrides.rglob("*.html") if path.is_file())
            if path := next((each for each in own if each.read_bytes() == error.object), None):
                line = error.object.count(b"\n", 0, error.start) + 1
                raise self._failure(path, line, "it is not UTF-8 text") from None
            raise
        except Exception as error:
            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                if path := self._own_template(Path(frame.filename)):
                    raise self._failure(path, frame.lineno or 1, _reason(error)) from None
            raise

    def _read_labels(self, name: str) -> dict[str, str]:
        """Return the labels in the theme's file of this name, with the project's own over them."""
        labels: dict[str, str] = {}
        for path in filter(Path.is_file, (layer / name for layer in reversed(self._layers))):
            try:
                labels |= parse_labels(path.read_bytes())
            except (yaml.YAMLError, TypeError, ValueError):
                raise self._failure(path, 1, "it is not a set of labels") from None
        return labels

    def _path_of(self, name: str) -> Path:
        return next(filter(Path.is_file, (layer / name for layer in self._layers)))

    def _failure(self, path: Path, line: int, reason: str) -> Refusal:
        name = path.relative_to(self._overrides.parent).as_posix()
        file = SourceFile(name, path.read_text("utf-8", errors="replace"))
        place = file.line_at(file.line_starts[:line][-1])
        hint = "compare it with the theme's file of the same name"
        return Refusal.of(Code.TEMPLATE_FAILED, place, f"this template failed: {reason}", hint)

    def _own_template(self, rendered: Path) -> Path | None:
        """Return the project's file that `rendered` is, or is a staged copy of."""
        names = (Path(*rendered.parts[-depth:]) for depth in (3, 2, 1))
        paths = (layer / name for name in names for layer in self._layers if layer != _BUILT_IN)
        is_template = rendered.suffix == ".html" and rendered.is_file()
        same = (p for p in paths if p.is_file() and p.read_bytes() == rendered.read_bytes())
        return next(same, None) if is_template else None


class CompiledTemplates(jinja2.BytecodeCache):
    """Templates kept between builds. Jinja notices one of another source, or another Python."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        """Return a template's key, which leaves out the temporary folder that the theme is in."""
        return f"template {Path(str(filename).removesuffix(os.path.normpath(name))).name} {name}"

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        """Return a template's code, which must name the file where it is now for errors to."""
        bucket = super().get_bucket(environment, name, filename, source)
        if bucket.code and filename:
            bucket.code = _in_file(bucket.code, filename)
        return bucket

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._cache.get_bytes(bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put_bytes(bucket.key, bucket.bytecode_to_string())


def _in_file(code: CodeType, filename: str) -> CodeType:
    inner = (_in_file(c, filename) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=filename, co_consts=tuple(inner))


def material_languages() -> list[str]:
    return sorted(path.stem for path in (_MATERIAL / "partials/languages").glob("*.html"))


def _copy_without_comments(source: str, target: str) -> None:
    """Copy one of the theme's own files. Comments are a quarter of what a reader would fetch."""
    content = Path(source).read_bytes()
    if source.endswith((".js", ".css")):
        content = _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), content)
    Path(target).write_bytes(content)


def _inline_imports(sheet: Path) -> None:
    """Join the style sheets that this one imports into it, since requests are slow on a phone."""

    def content(found: re.Match[bytes]) -> bytes:
        part = sheet.parent / found[1].decode()
        return part.read_bytes() if part.is_file() else found[0]

    sheet.write_bytes(re.sub(rb'@import "([\w/-]+\.css)";', content, sheet.read_bytes()))


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it extends or includes itself"
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template `{error.name}`"
    return str(getattr(error, "message", error))
