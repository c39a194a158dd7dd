"""A page that says `draft_only: true` shows in the draft, and is in no release."""

import pytest

from support.marked import assert_faults

FILES = {
    "book.yaml": "title: Demo\nnav: [camp, lab/, Trials: trial]\nnot_in_nav: [lab/bench]",
    "camp.md": "Sleep.",
    "trial.md": "---\ndraft_only: true\n---\nTry xyzzy: {{ plugh }}. ![Map](plover.svg)",
    "trial.yaml": "constants: {plugh: 3}\npatterns: {zap: {match: zap, roll: d6 + plugh}}",
    "taps.yaml": "draft_only: true\npatterns: {gnusto: {match: cast, roll: d6}}",
    "lab/bench.yaml": "draft_only: yes\nterms: {frobozz: A new idea.}",
    "plover.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
}


def test_it_is_in_the_draft_alone(project):
    project.write(FILES).release("1.0")
    site = project.build("--strict")
    assert "Try xyzzy: 3." in site.article("demo/draft/trial").text
    frozen = list((project.root / "rules_src/demo/_releases").rglob("*.*"))
    stored = " ".join(path.name + path.read_text("utf-8") for path in frozen if path.is_file())
    words = ("xyzzy", "plugh", "plover", "frobozz", "gnusto")
    assert [word for word in words if word in stored] == []
    project.edit("trial.md", "Try", "Test")
    assert "nothing has changed" in project.run("release", "1.1").output


@pytest.mark.parametrize("use", ["See [[trial]].", "It is {{ plugh }}."])
def test_a_release_that_would_need_it_is_refused(project, use):
    result = project.write(FILES | {"camp.md": use}).run("release", "1.0")
    assert result.exit_code == 1
    assert "camp.md:1" in result.output and "draft_only" in result.output


def test_a_slip_in_it_is_an_error(project):
    assert_faults(project, {"trial.md": "---\ndraft_only: «bad-value»ture\n---\n"})
