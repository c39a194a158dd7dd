import pytest
from hypothesis import settings

from support.scratch import Scratch

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Scratch(tmp_path)
