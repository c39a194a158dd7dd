"""What an original's author hid is in the new sources, and in nothing that is published."""

import re

import pytest

from support.files import files_in, holding

COMMENTS = [
    "%% cellar --> SECRET %%",
    "%%a --!> SECRET <!-- b%%",
    "%%a\n\n# SECRET\n\n| d2 | x |\n|-|-|\n| 1 | SECRET |\n| 2 | b |\n\n```\n%%",
    "%% a ` SECRET %% %% SECRET ` %%",
    "<!-- a --!> SECRET -->",
    "<!-- SECRET --!>",
    "<!-- 5%% SECRET -->",
    "{/* SECRET */}",
    "{{/* SECRET */}}",
    "{% comment %}\nSECRET\n{% endcomment %}",
    "{%- # SECRET -%}",
    "{# SECRET #}",
    "{::comment}\nSECRET\n{:/}",
    "{>> SECRET <<}",
    "\n\n[//]: # (SECRET)\n\n",
    '\n\n[comment]: <> "SECRET"\n\n',
    "\n\n[a SECRET]: #\n\n",
]
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><title>{}</title></svg>'


def public(source):
    return re.sub(r"(?s)<!--.*?--!?>", "", source)


@pytest.mark.parametrize("comment", COMMENTS)
def test_a_comment_stays_one(bring, comment):
    assert bring({"a.md": f"Before{comment} after.".encode()}) == []
    assert public(bring.source("index.md")).split() == ["Before", "after."]
    assert "SECRET" in bring.source("index.md")


@pytest.mark.parametrize("opener", ["%%", "<!--", "{% comment %}"])
def test_an_unclosed_comment_runs_to_the_end_and_is_told(bring, opener):
    ((code, place, _),) = bring({"a.md": f"Shown.\n\n{opener} a\n\nSECRET".encode()})
    assert (code, place) == ("lost-in-import", "old/a.md:3")
    assert public(bring.source("index.md")).split() == ["Shown."]


@pytest.mark.parametrize(
    "text",
    [
        "`%% a %%`",
        "```mermaid\n%% a\n```",
        "50%% or 60%% off",
        "{# of players} gold",
        "\\%% a",
        "- a\n<!-- -->\n- b",
    ],
)
def test_what_is_no_comment_is_left(bring, text):
    assert bring({"a.md": text.encode()}) == []
    assert bring.source("index.md") == f"{text}\n"


def test_comments_reach_no_name_and_spoil_no_table(bring):
    text = """
        ---
        title: Inn %%SECRET%%
        ---
        ## Beds %%SECRET%%

        | Bed %%SECRET%% | Cost |
        |---|---|
        | Cot %%SECRET|SECRET%% | 2%%SECRET%% |
        %%| SECRET | 9 |%%
        | Loft | 3 <!-- SECRET --> |

        > [!tip] Ask %%SECRET
        > SECRET%%
        > Twice.

        ```ad-note
        Knock %%SECRET%%
        ```

        %%SECRET%%
        """
    long = "## Yard %%SECRET%%\n\n" + "Mud.\n\n" * 100
    assert bring({"inn.md": (re.sub("(?m)^ {8}", "", text).lstrip() + long).encode()}) == []
    assert bring.names() == ["beds.md", "beds.yaml", "book.yaml", "index.md", "yard.md"]
    sources = "".join(map(bring.source, bring.names()))
    assert (sources.count("SECRET"), public(sources).count("SECRET")) == (13, 0)
    assert bring.roll('beds["Cot"].cost + beds["Loft"].cost') == 5


@pytest.mark.parametrize(
    "front",
    [
        "---\npublish: false\n---",
        "---\ntitle: Plot\nPublished: 'No'\n---",
        "---\ndraft: TRUE # for now\nhidden: false\n---",
        "---\nhidden:true\n---",
        "---\ndg-publish: false\n---",
        "---\ntitle: Plot\ndg-publish: 'No' # yet\n---",
        "---\nprivate: true\n---",
        "---\nstatus: draft\n---",
        '---\ntitle: Plot\nStatus: "Draft"\n---',
        "---\nstatus: [draft]\n---",
        "---\nstatus:draft\n---",
        "---\nvisibility: private\n---",
        '+++\nvisibility = "private"\n+++',
        "---\ndraft:true\n---",
        "\n\n---\npublish:\u00a0false\n---",
        "%% a %%\n---\npublish: false %% b %%\n---",
        "---\ntitle: A\ntitle: B\nhidden: true\n---",
        '+++\ntitle = "Plot"\ndraft = true\n+++',
        "+++\ntitle = Plot\ndraft = true\n+++",
    ],
)
def test_every_way_to_hide_a_page_becomes_the_one(bring, front):
    found = bring({"a.md": f"{front}\n# Plot\n".encode(), "b.md": "B."})
    assert "hidden-page" in [code for code, *_ in found]
    assert bring.source("a.md").startswith("---\nhidden: true\n")
    assert not re.search("(?i)publish|draft|hidden", public(bring.source("a.md"))[10:])


@pytest.mark.parametrize(
    "text",
    [
        "---\ndg-publish: true\nstatus: done\nvisibility: public\n---\nA.",
        "---\nstatus: draft horse\nquest:\n  status: draft\n---\nA.",
        "---\ntitle: A\n---\nstatus: draft",
    ],
)
def test_a_like_setting_hides_nothing(bring, text):
    assert bring({"a.md": text.encode(), "b.md": "B."}) == []
    assert bring.source("a.md") == f"{text}\n"


def test_toml_gives_a_published_page_its_title(bring):
    assert bring({"a.md": '+++\ntitle = "Inn"\ndraft = false\n+++\nBeds.\n'}) == []
    assert bring.source("book.yaml") == "title: Inn\n"


def test_a_long_hidden_file_is_not_cut_into_published_pages(bring):
    bring({"a.md": "---\ndraft: true\n---\n# SECRET\n" + "## SECRET\n\nMud.\n\n" * 60})
    assert bring.names() == ["a.md", "book.yaml"]
    assert bring.source("book.yaml") == "title: Old\n"


def test_nothing_of_a_hidden_page_is_published(bring):
    plot = """
        ---
        publish: false
        order: 1
        cover: art/cover.svg
        ---
        # SECRET

        ![[lair.svg|64]] ![](art/town.svg) ![](data:image/svg+xml,%3Csvg%20id='SECRET'/%3E)

        | d2 | Culprit |
        |---|---|
        | 1 | SECRET |
        | 2 | Reeve |
        """
    secret = ["art/lair.svg", "art/cover.svg", "art/trap.svg", "gm/notes.svg"]
    found = bring(
        {
            "index.md": plot,
            "index.yaml": "who: SECRET",
            "gm/plan.md": "---\ndraft: true\n---\nSECRET, as [[index#SECRET]] says.",
            "_drafts/next.md": "SECRET",
            "town.md": "![[index#SECRET]] [[plan|Ask]] ![[town.svg]] %% ![[trap.svg]] %%",
            "art/town.svg": SVG.format("Market square"),
        }
        | dict.fromkeys(secret, SVG.format("SECRET"))
    )
    assert sorted(code for code, *_ in found) == ["dead-link"] * 2 + ["hidden-page"] * 3
    assert "![[_private/art/lair.svg|64]]" in bring.source("index.md")
    assert "[[index" in bring.source("gm/plan.md")
    published = bring.project.build("--book", "new").files()
    published |= files_in(bring.project.root / "build/python")
    assert holding("Market square", published)
    assert holding("secret", published) == []


@pytest.mark.parametrize(("public", "is_published"), [("Words.", False), ("[[loot.csv]]", True)])
def test_a_sheet_that_only_a_hidden_page_links_to_is_hidden(project, public, is_published):
    hidden = "---\npublish: false\n---\n[Loot](loot.csv)"
    project.put({"old/plot.md": hidden, "old/a.md": public, "old/loot.csv": "name,gp\nCrown,9\n"})
    assert project.run("import", str(project.root / "old"), "--book", "notes").exit_code == 0
    assert ("loot" in project.book("notes").page_at) == is_published
