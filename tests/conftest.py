import gc
import os

import jinja2
import pytest
from hypothesis import settings

from support.scratch import Scratch
from support.templates import compile_once

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
jinja2.Environment.compile = compile_once
gc.set_threshold(50_000, 20, 20)  # the usual ones sweep a worker's large heap all the time
# With this set, each program that a test starts would compile all of Rulepress again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture
def project(tmp_path):
    return Scratch(tmp_path)
