import subprocess
import sys

import pytest

RULES = "rules: {twice: {inputs: {n: int}, result: 2 * n}}"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_python_is_exported_from_a_release(project, tmp_path):
    project.data(RULES).release("1.0")
    project.edit("data.yaml", "2 * n", "3 * n")
    assert (
        project.run("export", "python", "--out", str(tmp_path / "out"), "--at", "1.0").exit_code
        == 0
    )
    program = [sys.executable, "-S", "-c", "import demo_rules; print(demo_rules.twice(4))"]
    assert subprocess.check_output(program, cwd=tmp_path / "out", text=True) == "8\n"


def test_python_never_replaces_the_settings_of_another_project(project, tmp_path):
    (tmp_path / "pyproject.toml").write_text("mine")
    result = project.data(RULES).run("export", "python", "--out", str(tmp_path))
    assert (result.exit_code, (tmp_path / "pyproject.toml").read_text()) == (1, "mine")


@pytest.mark.parametrize(
    ("out", "written"),
    [
        ("out/a.js", ["a.d.ts", "a.js"]),
        ("out/a.b.mjs", ["a.b.d.mts", "a.b.mjs"]),
        ("out", ["demo_rules.d.mts", "demo_rules.mjs"]),
    ],
)
def test_javascript_is_a_module_beside_its_types(project, tmp_path, out, written):
    assert (
        project.data(RULES).run("export", "javascript", "--out", str(tmp_path / out)).exit_code == 0
    )
    assert names_in(tmp_path / "out") == written
    declared = "export declare function twice(given: { n: Int }, rng?: Rng): Int;"
    assert declared in (tmp_path / "out" / written[0]).read_text("utf-8")


def test_a_book_with_an_error_exports_nothing(project, tmp_path):
    project.data("rules: {broken: {result: nothing}}")
    assert project.run("export", "javascript", "--out", str(tmp_path / "out")).exit_code == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("kind", ["python", "javascript"])
def test_a_file_in_the_way_is_reported(project, tmp_path, kind):
    (tmp_path / "taken").write_text("mine")
    answer = project.data(RULES).json("export", kind, "--out", str(tmp_path / "taken"))
    assert [each["code"] for each in answer["diagnostics"]] == ["cannot-write"]


def test_an_unknown_kind_is_a_usage_error(project, tmp_path):
    assert project.run("export", "cobol", "--out", str(tmp_path / "out")).exit_code == 2
