"""A project's mkdocs.yml."""

import pytest

from support.scratch import Scratch


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("settings")).write({"gear/rope.md": "Long."})
    return project.put(
        {
            "base.yml": "copyright: © <b>Ann</b>\n",
            "mkdocs.yml": """
                INHERIT: base.yml
                site_name: !ENV [RULEPRESS_NO_SUCH_VARIABLE, Our games]
                site_url: https://example.org/rules
                repo_url: https://example.org/ann/rules
                docs_dir: rules_src
                theme:
                  name: material
                  logo: art/logo.png
                  features: [navigation.indexes, navigation.tabs]
                plugins: [search, rulepress]
                extra_css: [art/look.css]
                extra_javascript: [{path: own.js, defer: true}]
                extra:
                  header_links: [{title: Q & A, url: "https://example.org/?a=1&b=2"}]
                """,
            "rules_src/art/logo.png": b"logo",
            "rules_src/art/look.css": "p {}",
            "rules_src/CNAME": "example.org",
            "site_templates/own.js": "",
        }
    ).build("--strict")


def test_the_files_that_settings_name_are_published(site):
    assert site.faults() == []
    assert (site.folder / "demo/draft/art/logo.png").read_bytes() == b"logo"
    assert (site.folder / "CNAME").read_text() == "example.org"


def test_every_page_has_the_header_links_and_the_copyright(site):
    page = site.page("demo/draft/gear/rope")
    assert page.one(".rp-bar").links()["Q & A"] == "https://example.org/?a=1&b=2"
    assert page.one(".md-copyright").texts("b") == ["Ann"]


def test_a_page_knows_its_public_address(site):
    links = {each["rel"]: each["href"] for each in site.page("demo/draft/gear/rope").all("link")}
    assert links["canonical"] == "https://example.org/rules/demo/latest/gear/rope/"


def found(project, settings, command="check"):
    diagnostics = project.put({"mkdocs.yml": settings}).json(command)["diagnostics"]
    assert all(each["file"] == "mkdocs.yml" and each["hints"] for each in diagnostics)
    return [(each["severity"], each["code"], each["line"]) for each in diagnostics]


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("site_url: example.org", "bad-setting"),
        ("repo_url: ann/rules", "bad-setting"),
        ("site_dir: [a]", "bad-setting"),
        ("site_author: 3", "bad-setting"),
        ("extra: 3", "bad-setting"),
        ("extra_css: look.css", "bad-setting"),
        ("theme: [material]", "bad-setting"),
        ("theme: {features: 3}", "bad-setting"),
        ("extra: {header_links: Discord}", "bad-setting"),
        ("extra: {header_links: [{title: Discord}]}", "bad-setting"),
        ("extra: {header_links: [{title: Discord, url: discord.gg/a}]}", "bad-setting"),
        ("extra: {header_links: [{title: A, url: 'javascript:a()'}]}", "bad-setting"),
        ("extra_css: [look.css]", "missing-file"),
        ("extra_css: [../mkdocs.yml]", "missing-file"),
        ("theme: {logo: logo.png}", "missing-file"),
    ],
)
def test_a_bad_setting_is_one_error_at_its_line(project, setting, code):
    assert found(project, f"site_name: A\n{setting}\n") == [("error", code, 2)]


@pytest.mark.parametrize("text", ["- a", "site_name: a: b", "a: !nothing b", "INHERIT: gone.yml"])
def test_unreadable_settings_are_one_error(project, text):
    assert [severity for severity, *_ in found(project, text)] == ["error"]


@pytest.mark.parametrize(
    "setting",
    ["theme: {icon: {logo: no/such}}", "theme: {locale: 3}", "extra: {social: 3}"],
)
def test_a_setting_that_only_material_refuses_is_an_error_too(project, setting):
    assert found(project, f"site_name: A\n{setting}\n", "build") == [("error", "bad-setting", 2)]


@pytest.mark.parametrize(
    "setting",
    [
        "nav: [a.md]",
        "markdown_extensions: [a: !!python/name:no.such.thing , b: !relative $docs_dir ]",
        "site_ulr: https://example.org",
        "plugins: [rulepress, blog]",
        "theme: readthedocs",
        "theme: {custom_dir: overrides}",
    ],
)
def test_a_setting_without_effect_is_a_warning(project, setting):
    assert found(project, f"site_name: A\n{setting}\n") == [("warning", "unused-setting", 2)]


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "extra:\ntheme:\n"])
def test_empty_settings_are_fine(project, text):
    assert found(project, text) == []


@pytest.mark.parametrize("settings", ["theme: {language: pt-br}", "site_name: 2024"])
def test_check_and_build_each_give_one_error_for_one_bad_setting(project, settings):
    project.put({"mkdocs.yml": settings})
    for command in ("check", "build"):
        assert [each["code"] for each in project.json(command)["diagnostics"]] == ["bad-setting"]
