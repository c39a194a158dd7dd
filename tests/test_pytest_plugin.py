"""`pytest rules_src` gives one item for each example."""

import re
import subprocess
import sys

RULES = """
    rules:
      heal:
        inputs: {bonus: int}
        result: d8 + bonus
        examples:
          - {given: {bonus: 1}, rolls: [3], expect: 4}
          - {given: {bonus: 2}, rolls: [3], expect: 9}
    """


def run_pytest(project, *arguments):
    command = [sys.executable, "-m", "pytest", "-v", *arguments]
    output = subprocess.run(command, cwd=project.root, capture_output=True, text=True).stdout
    return sorted(re.findall(r"(?m)^rules_src/(\S+) (PASSED|FAILED)", output)), output


def test_each_example_is_an_item_and_a_broken_book_is_one_failure(project):
    project.data(RULES)
    project.write({"build/a.yml": "rules: {one: {result: 1, examples: [{expect: 1}]}}"})
    project.write({"book.yaml": "title: B", "data.yaml": RULES, "x.md": "[[gone]]"}, book="broken")
    items, output = run_pytest(project, "rules_src")
    assert items == [
        ("broken/book.yaml::check", "FAILED"),
        ("demo/build/a.yml::one[1]", "PASSED"),
        ("demo/data.yaml::heal[1]", "PASSED"),
        ("demo/data.yaml::heal[2]", "FAILED"),
    ]
    for words in ("dead-link", "data.yaml:7", "bonus: 2", "rolls [3]", "expected 9", "actual 5"):
        assert words in output


def test_one_example_can_be_chosen(project):
    items, _ = run_pytest(project.data(RULES), "rules_src/demo/data.yaml::heal[1]")
    assert items == [("demo/data.yaml::heal[1]", "PASSED")]
