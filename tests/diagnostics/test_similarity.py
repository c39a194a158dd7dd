import pytest

from rulepress.diagnostics import closest, did_you_mean
from rulepress.diagnostics.similarity import Spellings

NUMBERED = [f"Room {number}" for number in range(2000)]
NAMES = Spellings([*NUMBERED, "Healing Potion", "Hearing"])


@pytest.mark.parametrize("typed", ["helaing potion", "HEALING POTIONS", "heeling poshun", "potion"])
def test_a_name_is_found_among_thousands(typed):
    assert closest(typed, NAMES) == ["Healing Potion"]


def test_every_name_that_is_one_letter_off_is_shortlisted_though_all_are_alike():
    assert {f"Room 1{digit}11" for digit in range(10)} <= {*NAMES.near("room 1x11")}
    assert len(NAMES.near("room 1x11")) < 50


def test_a_hint_without_a_close_name_counts_those_that_it_does_not_list():
    assert did_you_mean("zzz", NAMES).endswith("`Room 10` or 1991 more")
