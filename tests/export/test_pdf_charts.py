import re

import pytest
from pypdf import PdfReader

RULE = """
  roll_{n}:
    text: {text}
    inputs: {{skill: 1..{bars}}}
    let: {{total: d20 + skill}}
    outcomes:
      critical: {{when: total > 19}}
      success: {{when: total > 12}}
      partial: {{when: total > 6}}
      failure: It goes wrong.
    chart: {{over: skill, title: Caption{n}x}}
"""


def printed_pages(project, count, bars):
    """Prints rules of growing length, so that their charts fall all over the pages."""
    rules = (RULE.format(n=n, bars=bars, text="Some words. " * (1 + 9 * n)) for n in range(count))
    project.data("rules:" + "".join(rules))
    project.run("export", "pdf", "--paper", "a5", "--out", str(project.root / "book.pdf"))
    pages = PdfReader(project.root / "book.pdf").pages
    return [" ".join(page.extract_text().split()) for page in pages]


def test_a_chart_has_its_outcomes_in_the_order_of_the_rule(project):
    text = " ".join(printed_pages(project, count=1, bars=1))
    # With a skill of 1, the faces 19-20, 12-18, 6-11 and 1-5 of the d20.
    assert "1 10% 35% 30% 25% Critical Success Partial Failure" in text


@pytest.mark.parametrize(("count", "bars"), [(5, 8), (5, 28)])
def test_a_caption_stays_with_its_bars_and_they_with_their_legend(project, count, bars):
    text = "\f".join(printed_pages(project, count, bars))
    assert len(re.findall(r"Caption\d+x 1 10%", text)) == count
    assert len(re.findall(r"% Critical Success Partial Failure", text)) == count
