"""Compiles each template once for all tests. Else that is most of what a tiny build does."""

from types import CodeType

import jinja2

_compile = jinja2.Environment.compile
_compiled = {}


def compile_once(environment, source, name=None, filename=None, **options):
    """Stand in for `Environment.compile`. Each build has the theme in a folder of its own."""
    if options or not filename:
        return _compile(environment, source, name, filename, **options)
    key = source, name, environment.autoescape, environment.trim_blocks, environment.undefined
    if key not in _compiled:
        _compiled[key] = _compile(environment, source, name, filename)
    return _in_file(_compiled[key], filename)


def _in_file(code, filename):
    inner = (_in_file(c, filename) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=filename, co_consts=tuple(inner))
