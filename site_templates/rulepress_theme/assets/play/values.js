/** Computed values as a reader sees them. */

import { categoryOf, label } from "../labels.js";
import { spellAmount, spellDiceAmount } from "../reader/amounts.js";
import { element } from "../reader/elements.js";
import { ratioOf, rounded, spellNumber } from "../reader/numbers.js";
import { translated } from "./lexicon.js";
import { EDITION } from "./loading.js";

/** @import { Catalogue, Slot } from "./loading.js" */

export const NONE_SIGN = "—";

// What stands before the opening sign is matched too, since Safari before 16.4 cannot look behind.
const EMPHASIS = /(^|[^\w\\*])(\*\*?|__?)(?=\S)(.*?[^\s*_\\])\2(?![\w*])/;

/** Return `critical_success` as `Critical Success`. @param {string} name */
export function titleOf(name) {
  return translated(name.replace(/(?:^|_+)(.)/gu, (_, first) => ` ${first.toUpperCase()}`).trim());
}

/** Return one of an input's choices as a reader sees it. @param {string} choice */
export function choiceName(choice) {
  return translated(choice).replaceAll("_", " ");
}

/** Return whether this comes from a rule with `gives` or `outcomes`. @param {unknown} value */
export function isRecord(value) {
  return value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/**
 * Return what the catalogue says of a row's table or of a record, and nothing for any other value.
 * @param {any} value @param {Catalogue} catalogue @param {any} rt
 */
export function descriptionOf(value, catalogue, rt) {
  if (value instanceof rt.Row) return catalogue.get(rt.Row.tableOf(value).name);
  if (!(value instanceof rt.BookRecord)) return undefined;
  const maker = rt.BookRecord.makerOf(value).name;
  return [...catalogue.values()].find(({ exported }) => exported === maker);
}

/** Return a value as JSON, with its numbers as text, as a control holds them. @param {unknown} value */
export function asJson(value) {
  const isNumber = (each) => ["bigint", "number"].includes(typeof each);
  return JSON.stringify(value ?? null, (_, each) => (isNumber(each) ? String(each) : each));
}

/**
 * Return a value on one line, with its unit.
 * @param {any} value
 * @param {Catalogue} catalogue
 * @param {Partial<Slot>} [format]
 * @returns {string}
 */
export function show(value, catalogue, format = {}) {
  if (value === null) return NONE_SIGN;
  if (typeof value === "boolean") return label(value ? "yes" : "no");
  if (Array.isArray(value))
    return value.map((each) => show(each, catalogue, format)).join(", ") || NONE_SIGN;
  if (isRecord(value)) return showRecord(value, catalogue);
  const isNumber =
    ["number", "bigint"].includes(typeof value) || typeof value.denominator === "bigint";
  if (isNumber && format.worths) return spellAmount(value, format.worths, format.style);
  const exact =
    isNumber && (format.style === "rounded" ? rounded(ratioOf(value), 100n) : ratioOf(value));
  // A column may be called `toString`, and so hide a row's own method.
  const shown = exact
    ? spellNumber(exact, format.style)
    : translated(Object.getPrototypeOf(value).toString.call(value));
  const inCoins = format.worths && spellDiceAmount(shown, format.worths);
  if (inCoins) return inCoins;
  const unit = unitFor(exact ? categoryOf(Number(exact[0]) / Number(exact[1])) : "other", format);
  return ["", "%", "°"].includes(unit) ? shown + unit : `${shown} ${unit}`;
}

/**
 * Return a cell's text as nodes. Its Markdown could not be rendered until its dice were rolled.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function fromMarkdown(text) {
  const match = EMPHASIS.exec(text);
  if (!match) {
    const bare = text.replace(/!?\[([^\]]*)\]\([^)]*\)|`([^`]*)`|\\([^\w\s])/g, "$1$2$3");
    return [bare.replace(/<br ?\/?>/g, " ").replace(/<\/?(?:[abiu]|em|strong|small|su[bp])>/g, "")];
  }
  const [whole, before, sign, inner] = match;
  return [
    ...fromMarkdown(text.slice(0, match.index) + before),
    element(sign.length === 2 ? "strong" : "em", {}, ...fromMarkdown(inner)),
    ...fromMarkdown(text.slice(match.index + whole.length)),
  ];
}

/**
 * Return the nodes of HTML that the build made harmless. Its addresses start at the edition.
 * @param {string} html
 */
export function fromBuiltHtml(html) {
  const template = Object.assign(element("template"), { innerHTML: html });
  for (const each of template.content.querySelectorAll("*")) {
    each.removeAttribute("id");
    for (const name of ["href", "src"].filter((name) => each.hasAttribute(name))) {
      const address = each.getAttribute(name);
      if (!/^\w+:/.test(address)) each.setAttribute(name, new URL(address, EDITION).href);
    }
  }
  return template.content;
}

/** Return the unit's form for a plural category. @param {string} category @param {Partial<Slot>} format */
function unitFor(category, { unit = "", plural, forms }) {
  return forms?.[category] || (category !== "one" && plural) || unit;
}

function showRecord({ ...fields }, catalogue) {
  const outcomes = [...catalogue.values()].flatMap((each) => each.outcomes ?? []);
  const shown = Object.entries(fields).map(([name, value]) => {
    const outcome = name === "outcome" && outcomes.find((each) => each.name === value);
    return outcome ? outcome.title : `${titleOf(name)} ${show(value, catalogue)}`;
  });
  return shown.join(", ");
}
