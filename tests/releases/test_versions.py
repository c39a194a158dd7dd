import pytest

from rulepress import Refusal
from rulepress.releases import Version


def test_versions_are_ordered_by_number():
    names = ["0.9", "1", "1.9", "1.9.1", "1.10", "2.0-beta.2", "2.0-beta.10", "2.0-rc.1", "2.0"]
    alphabetical = sorted(names)
    assert sorted(alphabetical, key=Version.read) == names


@pytest.mark.parametrize("name", ["", "latest", "draft", "v1.0", "1.", "../1", "1.0/x", "1.0\n"])
def test_other_names_are_refused(name):
    with pytest.raises(Refusal, match="bad-version"):
        Version.read(name)
