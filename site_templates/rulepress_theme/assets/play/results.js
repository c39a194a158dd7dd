/** Shows what a rule or a table gave. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";
import { litRow } from "./rows.js";
import { fromBuiltHtml, fromMarkdown, isRecord, show, titleOf } from "./values.js";

/** @import { Catalogue, Playable } from "./loading.js" */
/** @typedef {{parts: Node[], summary: string}} Result a block, and one line for the log */

/**
 * @param {Playable} playable
 * @param {any} value
 * @param {Catalogue} catalogue
 * @param {any} rt
 * @returns {Result}
 */
export function resultOf(playable, value, catalogue, rt) {
  if (isRecord(value)) return recordResult(playable, value, catalogue);
  if (!(value instanceof rt.Row)) return result(fromMarkdown(show(value, catalogue)), []);
  const table = catalogue.get(rt.Row.tableOf(value).name);
  const written = table.rows?.find(({ key }) => key === rt.key(value));
  const [first, ...others] = table.columns.flatMap((column) => {
    const html = written && Object.hasOwn(written.html, column.name) && written.html[column.name];
    if (value[column.name] === null || value[column.name] === "") return [];
    const cell = html
      ? [fromBuiltHtml(html)]
      : fromMarkdown(show(value[column.name], catalogue, column));
    return [[column.title, cell]];
  });
  const shown = result(first?.[1] ?? [show(null, catalogue)], others);
  if (written && litRow(table.id, written.key)) shown.parts.push(rowLink(table, written));
  return shown;
}

function recordResult({ outcomes = [] }, record, catalogue) {
  const outcome = outcomes.find(({ name }) => name === record.outcome);
  const fields = Object.entries(record)
    .filter(([name]) => !(outcome && name === "outcome"))
    .map(([name, value]) => [titleOf(name), fromMarkdown(show(value, catalogue))]);
  const shown = result(outcome ? [outcome.title] : [], fields);
  if (outcome) {
    shown.parts[0].dataset.outcome = outcome.name;
    const text = element("div", { class: "rp-result__text" }, fromBuiltHtml(outcome.html));
    shown.parts.splice(1, 0, text);
  }
  return shown;
}

/**
 * @param {(Node | string)[]} headline
 * @param {[string, (Node | string)[]][]} fields
 * @returns {Result}
 */
function result(headline, fields) {
  const main = element("div", { class: "rp-result__main" }, ...headline);
  const pairs = fields.map(([title, value]) =>
    element("div", {}, element("dt", {}, title), " ", element("dd", {}, ...value)),
  );
  const list = pairs.length ? [element("dl", { class: "rp-result__fields" }, ...pairs)] : [];
  const texts = [main, ...pairs].map((each) => each.textContent.trim()).filter(Boolean);
  return { parts: [main, ...list], summary: texts.join(" · ") };
}

/** Return a button that scrolls to the lit row, which in a long table may be out of sight. */
function rowLink(table, { key, label: range }) {
  const name = label("show_row", { row: range });
  const button = element("button", { type: "button", class: "rp-link" }, name);
  button.addEventListener("click", () => {
    const row = litRow(table.id, key, button);
    if (!row) return;
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  });
  return button;
}
