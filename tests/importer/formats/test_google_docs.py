"""The Markdown that Google Docs writes."""

PICTURE = "[image1]: <data:image/png;base64,cGljdHVyZQ==>"


def test_headings_contents_and_escapes(bring):
    export = [
        "# **Fen** {#fen}",
        "# ",
        "[**1\\. Combat (basic)\t2**](#1.-combat-\\(basic\\))",
        "[Hit & run\t2](#hit-&-run)",
        "## **1\\. Combat (basic)** {#1.-combat-(basic)}",
        "Roll d6 \\+ 2\\! See [this](#heading=h.abc).",
        "\\- No list",
        "### Hit & run {#hit-&-run}",
    ]
    found = bring({"a.md": "\n\n".join(export)})
    assert [each[1] for each in found] == ["old/a.md:5", "old/a.md:11"]
    assert [line for line in bring.source("index.md").split("\n") if line] == [
        "# Fen",
        "- [1\\. Combat (basic)](#1-combat-basic)",
        "  - [Hit & run](#hit-run)",
        "## 1. Combat (basic)",
        "Roll d6 + 2! See this.",
        "\\- No list",
        "### Hit & run",
    ]


def test_a_picture_moves_with_its_chapter(bring):
    words = "Words. " * 1200
    assert (
        bring({"a.md": f"# **One**\n\n# **![][image1]**\n\n# **Two**\n\n{words}\n\n{PICTURE}"})
        == []
    )
    (name,) = (name for name in bring.names() if name.endswith(".png"))
    assert bring.source(name) == "picture"
    assert name in bring.source("one.md")
