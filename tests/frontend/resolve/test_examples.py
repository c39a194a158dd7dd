import pytest

from support.marked import assert_faults

RULE = """
rules:
  save:
    inputs: {bonus: 0..5}
    gives: {damage: 0}
    outcomes:
      made: {when: d20 + bonus > 15}
      failed: {gives: {damage: 2}}
    examples:
      - %s
"""


@pytest.mark.parametrize(
    "example",
    [
        "{given: {bonus: 1}, rolls: [15], expect: made}",
        "{given: {bonus: 1}, rolls: 14, expect: {outcome: failed, damage: 2}}",
        "{given: {bonus: 0}, odds: {made: 1/4, failed: 75%}}",
    ],
)
def test_ways_to_write_an_example(project, example):
    assert project.data(RULE % example).json("test")["passed"] == 1


@pytest.mark.parametrize(
    "example",
    [
        "{given: {«unknown-key: `bonus`»bonsu: 1}, rolls: [15], expect: made}",
        "«missing-key: `bonus`»{rolls: [15], expect: made}",
        "«missing-key: expects nothing»{given: {bonus: 1}, rolls: [15]}",
        "{given: {bonus: «bad-value»6}, rolls: [15], expect: made}",
        "{given: {bonus: 1}, rolls: [«bad-value»high], expect: made}",
        "{given: {bonus: 1}, rolls: [15], expect: «unknown-choice: `made`»mad}",
        "{given: {bonus: 1}, rolls: [15], expect: {«unknown-key: `damage`»damge: 0}}",
        "{given: {bonus: 1}, rolls: [15], «unknown-key: `expect`»expected: made}",
        "{given: {bonus: 1}, odds: {made: «bad-value: chance»30}}",
        "{given: {bonus: 1}, rolls: «conflicting-keys»[15], odds: {made: 3/10}}",
    ],
)
def test_a_faulty_example(project, example):
    assert_faults(project, RULE % example)
