/** Turns the dice in a text into buttons, and rolls them. */

import { formatNumber, label } from "../labels.js";
import { element } from "../reader/elements.js";
import { loadRuntime } from "./loading.js";
import { record } from "./recording.js";
import { throwsText } from "./working.js";

const NOT_PROSE =
  "a, button, code, pre, svg, summary, label, select, thead, h1, h2, h3, h4, h5, h6";
const NOT_TO_ROLL = ".rp-examples, .rp-chart, .rp-die, .rp-working, .rp-play__head, .rp-erratum";

// In "Roll d6! Then…" the mark only ends the sentence.
const EXPLODES = String.raw`!(?=[kdr+*×−)\-,.;:]|\s+[\p{Ll}+×(])`;
const MODIFIER = String.raw`r\d+|[kd][hl]\d*`;
const LISTED = String.raw`die\(\[-?\d+(?:, -?\d+)*\]\)`;
const THROW = String.raw`\d*[dD](?:[1-9]\d*|%|F|\(\d+\))`;
const TERM = `(?:${THROW}(?:${MODIFIER}|${EXPLODES})*|${LISTED})`;
const NUMBER = String.raw`(?:\d{1,3}(?:[,.\u00a0\u202f]\d{3})+|\d+)(?![\d%/]|[.,]\d|[dD]\d)`;
const OPERAND = `(?:${TERM}|${NUMBER})`;
// A dash with a space on one side only, or a long one with both, is punctuation.
const SIGN = String.raw`(?:\s?(?:[+*×x]|//)\s?|[-−–]|\s[-−]\s)`;
const SUM = `${OPERAND}(?:${SIGN}${OPERAND})*`;
// Brackets belong to the dice only beside a sign that needs them.
const BRACKETED = String.raw`\(${SUM}\)(?=\s?(?:[*×x]|//)\s?\d)|(?<=[*×]\s?)\(${SUM}\)`;
const GROUP = String.raw`(?:min|max)\(${SUM}(?:, ${SUM})+\)|${BRACKETED}`;
const LEAD = String.raw`(?<![.,/])${NUMBER}\s?[+*×]\s?|(?<!\S)[-−]`;
const START = `(?:${LEAD})?(?:${GROUP}|${TERM})`;
const DICE = new RegExp(
  // Dice may run into a plural or a short unit (d6s, 2d6gp), but not into a word.
  String.raw`(?<![\p{sc=Latin}\d_#@])${START}(?:${SIGN}(?:${GROUP}|${OPERAND}))*` +
    String.raw`(?=[a-z]{0,2}(?![\p{sc=Latin}\d_]))`,
  "gu",
);
const ANY_DIE = /[dD][\d%F(]|die\(/;
const ONLY_EXPLODING = new RegExp(String.raw`^\s*${THROW}(?:${MODIFIER})?!\s*$`);

/** @param {Element} root */
export function markDice(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode())
    if (ANY_DIE.test(walker.currentNode.data)) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!text.parentElement.closest(`${NOT_PROSE}, ${NOT_TO_ROLL}`)) markText(text);
  }
}

/** @param {import("./tray.js").Tray} tray */
export function rollTappedDice(tray) {
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest?.(".rp-dice");
    if (!button) return;
    const title = button.textContent;
    try {
      const { rt } = await loadRuntime();
      const notation = title.replace(/(?<=\d)[,.\u00a0\u202f](?=\d{3})/g, "");
      const { value, steps } = record(rt, (rng) => rt.roll(notation, rng));
      const isOneDie = steps.length === 1 && String(steps[0].faces) === String(value);
      tray.add({ title, result: formatNumber(value), dice: isOneDie ? "" : throwsText(steps) });
      tray.showLatest(button);
    } catch (error) {
      tray.showProblem(`${title}: ${error.message}`, button);
    }
  });
}

/** @param {Text} text */
function markText(text) {
  const pattern = ONLY_EXPLODING.test(text.data) ? /\S+/g : DICE;
  for (const match of [...text.data.matchAll(pattern)].reverse()) {
    if (!ANY_DIE.test(match[0])) continue;
    const dice = text.splitText(match.index);
    dice.splitText(match[0].length);
    const name = label("roll_this", { what: match[0] });
    dice.replaceWith(
      element("button", { type: "button", class: "rp-dice", "aria-label": name }, match[0]),
    );
  }
}
