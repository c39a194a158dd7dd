import pytest

from support.marked import assert_faults


@pytest.mark.parametrize(
    "prose",
    [
        "`[[no]]` and ``{{ no ` }}``",
        "```\n[[no]]\n```",
        "> ~~~\n> {{ no }}\n> ~~~",
        "    [[no]]",
        "<!-- [[no]]\n\n[[no]] -->",
        "<code>[[no]]</code>",
        r"\[[no]] \{{ no }}",
        "[[1]](https://example.org) and [[a] b](https://example.org)",
        "[[1, 2], [3, 4]]",
        "- [ ] (a) task [1](see below)",
        "[mail](mailto:gm@example.org) [top](#)",
    ],
)
def test_what_is_no_mark_is_left_alone(project, prose):
    assert_faults(project, {"camp.md": f"# Camp\n\n{prose}"})


@pytest.mark.parametrize(
    "prose",
    [
        "- a\n\n    [[«dead-link»no]]",
        "`a\n\n[[«dead-link»no]]`",
        "| a |\n|---|\n| [[«dead-link»no\\|label]] |",
        "[^1]\n\n[^1]: See [[«dead-link»no]].",
        '!!! note "Mind"\n    [[«dead-link»no]]',
        "[see [[«dead-link»no]]]",
        "[[«dead-link: `goblin`»goblin]](s)",
        "[label][ref]\n\n[ref]: «dead-link»no.md",
        '<a href="«dead-link»no.md">label</a>',
        "«unclosed-mark: ]]»[[camp] is near",
        "«unclosed-mark: ]]»[[camp and [more]",
        "«unclosed-mark: }}»{{ 1 }",
        "«lost-link»[label]( ) and «lost-link»@missing File",
        "«unsafe-html»<script>\nlet a = [[1]];\n</script>",
        "«unsafe-html: `onerror`»<img src=x onerror=alert(1)>",
        '«unsafe-html»<a href="&#106;avascript:alert(1)">label</a>',
        "[label](«unsafe-html»javascript:alert(1))",
    ],
)
def test_a_mark_is_found_wherever_prose_stands(project, prose):
    assert_faults(project, {"camp.md": f"# Camp\n\n{prose}"})
