"""What all tests share. Most of it spares them work that is the same every time."""

import gc
import os
import shutil
import tempfile
from functools import cache

import jinja2
import pytest
import typer.testing
from hypothesis import settings

from support.scratch import Scratch
from support.templates import compile_once

MEMORY_DISK = "/dev/shm"
ROOM_NEEDED = 2 * 10**9  # in bytes; a container often has far less

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
jinja2.Environment.compile = compile_once
# Typer would make all the commands from their signatures again for each one that a test runs.
typer.testing._get_command = cache(typer.testing._get_command)
gc.set_threshold(50_000, 20, 20)  # the usual ones sweep a worker's large heap all the time
# With this set, each program that a test starts would compile all of Rulepress again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_configure():
    """Keep temporary files in memory, since the smallest build writes hundreds of them."""
    if "TMPDIR" in os.environ or not os.access(MEMORY_DISK, os.W_OK):
        return
    if shutil.disk_usage(MEMORY_DISK).free > ROOM_NEEDED:
        os.environ["TMPDIR"] = tempfile.tempdir = MEMORY_DISK


@pytest.fixture
def project(tmp_path):
    return Scratch(tmp_path)
