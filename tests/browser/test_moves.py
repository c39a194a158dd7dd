"""A move on the site: its ranges, its options and its requirement."""

import pytest
from playwright.sync_api import expect

from support.browsing import violations
from support.moves import DEFY, REFUSAL, RandomMove
from support.scratch import Scratch

MOVES = {f"move_{seed}": RandomMove.of(seed) for seed in range(12)}
PHONE = {"viewport": {"width": 375, "height": 740}}


@pytest.fixture(scope="module")
def edition(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("moves")).data(DEFY)
    plain = "  flip: {let: {coin: d2}, outcomes: {heads: {when: coin == 1}, tails: No luck.}}"
    others = "".join(move.yaml(id) for id, move in MOVES.items())
    project.write({"others.yaml": f"rules:{others}", "plain.yaml": f"rules:\n{plain}"}).build()
    return serve(project.root / "site", cached=True) + "demo/draft/"


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_the_reader_ticks_as_many_options_as_the_outcome_allows(page, edition):
    page.goto(edition + "data/")
    expect(page.locator(".rp-outcome dt")).to_have_text(
        ["Doom", "10+: Strong", "7-9: Weak", "6 or less: Miss"]
    )
    page.get_by_role("button", name="Try it: Defy").click()
    page.get_by_label("Your dice").fill("6, 6")
    page.locator(".rp-form .rp-button--main").click()
    boxes = page.locator(".rp-rule").get_by_role("group", name="Choose 2.").get_by_role("checkbox")
    boxes.nth(0).check()
    expect(boxes.nth(1)).to_be_enabled()
    boxes.nth(2).check()
    expect(boxes.nth(1)).to_be_disabled()
    assert violations(page, ".rp-rule") == []
    boxes.nth(0).uncheck()
    expect(boxes.nth(1)).to_be_enabled()

    page.get_by_label("Push").check()
    page.get_by_label("Bargain").check()
    page.locator(".rp-form .rp-button--main").click()
    expect(page.locator(".rp-problem")).to_have_text(REFUSAL)


def test_on_paper_every_outcome_says_when_it_happens(page, edition):
    page.goto(edition + "plain/")
    rule = page.locator(".rp-rule")
    assert "coin" not in rule.inner_text()
    page.emulate_media(media="print")
    assert all(each in rule.inner_text() for each in ["coin = d2", "When coin == 1", "Otherwise"])


def test_javascript_gives_what_arithmetic_says(page, edition):
    cases = [
        (id, s, faces) for id, m in MOVES.items() for s in range(-1, 3) for faces in m.throws()
    ]
    page.goto(edition + "others/")
    results = page.evaluate(
        """async ([address, cases]) => {
          const { rt, ...rules } = await import(address);
          return cases.map(([id, stat, faces]) => {
            try {
              return Object.values(rules[id]({ stat }, new rt.Rolls(faces)));
            } catch (error) {
              return error instanceof rt.RuleError && error.message;
            }
          });
        }""",
        [edition + "assets/play/rules.js", cases],
    )
    assert results == [MOVES[id].result(stat, faces) for id, stat, faces in cases]
