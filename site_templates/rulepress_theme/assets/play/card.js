/** Lays out a result: the answer first, then what it is for, and last how it came about. */

import { element } from "../reader/elements.js";

/** @typedef {(Node | string)[]} Parts */
/** @typedef {{title: string, value: Parts, isMinor?: boolean}} Named */
/**
 * @typedef {object} Result
 * @property {string} title what it is for, such as `Wolf › Bite › +4 to hit`
 * @property {string} [inputs]
 * @property {Named[]} answer what is printed large; one with no title stands alone
 * @property {string} [outcome] its name
 * @property {Node} [text]
 * @property {Named[]} [fields]
 * @property {Node[]} [notes]
 * @property {Node} [working]
 * @property {string} dice the faces, as text
 */

const LONGEST_HEADLINE = 80; // characters: a longer answer is set as text

/** @param {Result} result */
export function resultCard({
  title,
  inputs,
  answer,
  outcome,
  text,
  fields = [],
  notes = [],
  working,
}) {
  const main = element("div", { class: "rp-result__main" }, ...spaced(answer.map(answerPart)));
  if (outcome) main.dataset.outcome = outcome;
  main.classList.toggle("rp-result__main--long", main.textContent.length > LONGEST_HEADLINE);
  const given = inputs ? [" ", element("small", {}, inputs)] : [];
  const purpose = element("div", { class: "rp-result__for" }, title, ...given);
  const list = element("dl", { class: "rp-result__fields" }, ...spaced(fields.map(fieldPart)));
  const head = element("div", { class: "rp-result__head" }, main, " ", purpose);
  const parts = [head, text, fields.length > 0 && list, working, ...notes];
  return element("div", { class: "rp-result__card" }, ...spaced(parts.filter(Boolean)));
}

/**
 * Return a result on one line, for the log.
 * @param {Result} result
 */
export function summaryOf({ answer, fields = [] }) {
  const told = [...answer, ...fields.filter(({ isMinor }) => !isMinor)];
  return told.map(({ title, value }) => `${title} ${wordsIn(value).trim()}`.trim()).join(" · ");
}

/** Return the text of some nodes and strings. @param {Parts} parts */
export function wordsIn(parts) {
  return parts.map((part) => part.textContent ?? part).join("");
}

/** Return what stands in place of a result that could not be had. @param {string} message */
export function problemNote(message, isMild = false) {
  return element("p", { class: `rp-problem${isMild ? " rp-problem--mild" : ""}` }, message);
}

/** @param {Named} named */
function answerPart({ title, value }) {
  return element("span", {}, ...(title ? [element("small", {}, title), " "] : []), ...value);
}

/** @param {Named} named */
function fieldPart({ title, value, isMinor }) {
  const attributes = isMinor ? { class: "rp-result__minor" } : {};
  return element("div", attributes, element("dt", {}, title), " ", element("dd", {}, ...value));
}

/** @param {Node[]} nodes */
function spaced(nodes) {
  return nodes.flatMap((node) => [" ", node]).slice(1);
}
