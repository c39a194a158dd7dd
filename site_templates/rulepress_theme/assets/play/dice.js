/** Turns the dice in a text into buttons. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";
import { dieLetters, usualDice } from "./spellings.js";

const NOT_PROSE = "a, code, pre, svg, summary, label, select, h1, h2, h3, h4, h5, h6";
const SHOWN_ONLY = ".rp-examples, .rp-chart, .rp-die, .rp-working, .rp-result__for, .rp-erratum";
/** Nothing is tapped inside these. A table's heading gives its dice back from its sort button. */
export const NOT_TO_ROLL = `${NOT_PROSE}, ${SHOWN_ONLY}, .rp-dice, button:not(.rp-sort)`;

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
const BRACKETED = String.raw`\(${SUM}\)`;
const GROUP = String.raw`(?:min|max)\(${SUM}(?:, ${SUM})+\)|${BRACKETED}(?=\s?(?:[*×x]|//)\s?\d)`;
const TIMES = String.raw`[*×]\s?`;
const FIRST = `(?:${GROUP}|${TERM})`;
const IN_WORD = String.raw`\p{sc=Latin}\d_`;
// Each start captures what stands before the dice, as Safari before 16.4 cannot look behind.
const STARTS = [
  String.raw`([^${IN_WORD}#@.,/])${NUMBER}\s?(?:[+*×]\s?${FIRST}|${TIMES}${BRACKETED})`,
  String.raw`(\s)[-−]${FIRST}`,
  `([^${IN_WORD}#@])${FIRST}`,
  `(${TIMES})${BRACKETED}`,
];
const FURTHER = String.raw`${SIGN}(?:${GROUP}|${OPERAND})|\s?${TIMES}${BRACKETED}`;
const DICE = new RegExp(
  // Dice may run into a plural or a short unit (d6s, 2d6gp), but not into a word.
  `(?:${STARTS.join("|")})(?:${FURTHER})*(?=[a-z]{0,2}(?![${IN_WORD}]))`,
  "gu",
);
const ANY_DIE = /[dD][\d%F(]|die\(/;
const ONLY_EXPLODING = new RegExp(String.raw`^\s*${THROW}(?:${MODIFIER})?!\s*$`);

/** @param {Element} root */
export function markDice(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  const letters = dieLetters(texts.map((text) => text.data).join(" "));
  for (const text of texts) {
    const usual = usualDice(text.data, letters);
    if (!ANY_DIE.test(usual)) continue;
    if (!text.parentElement.closest(NOT_TO_ROLL)) markText(text, usual);
  }
}

/**
 * Return the span as a button. A real `button` would break the line after the `(` before it.
 * @param {HTMLElement} span
 * @param {string} what it rolls
 */
export function asButton(span, what) {
  span.classList.add("rp-dice");
  span.setAttribute("role", "button");
  span.setAttribute("aria-label", label("roll_this", { what }));
  span.tabIndex = 0;
  return span;
}

/**
 * Return dice as they were typed in the notation that the runtime reads.
 * @param {string} typed
 */
export function asNotation(typed) {
  const usual = usualDice(typed, dieLetters(typed));
  return usual.replace(/(\d)[,.\u00a0\u202f](?=\d{3}(?!\d))/g, "$1").replace(/[/÷]+/g, "//");
}

/**
 * Return each throw in a text, with the place where it starts.
 * @param {string} text
 */
function findDice(text) {
  const pattern = ONLY_EXPLODING.test(text) ? /(\s)\S+/g : DICE;
  const found = [];
  // The last character of one throw may be what stands before the next.
  for (let match; (match = pattern.exec(` ${text}`)); pattern.lastIndex--) {
    const before = match.slice(1).join("").length;
    found.push({ start: match.index + before - 1, notation: match[0].slice(before) });
  }
  return found.filter(({ notation }) => ANY_DIE.test(notation));
}

/**
 * @param {Text} text
 * @param {string} usual the same text, with its dice spelt as usual
 */
function markText(text, usual) {
  const found = findDice(usual);
  const sorter = found.length > 0 && text.parentElement.closest(".rp-sort");
  if (sorter) sorter.before(...sorter.childNodes);
  for (const { start, notation } of found.reverse()) {
    const dice = text.splitText(start);
    dice.splitText(notation.length);
    dice.replaceWith(asButton(element("span", { "data-dice": notation }, dice.data), dice.data));
  }
}
