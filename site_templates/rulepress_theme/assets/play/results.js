/** Picks the answer out of what a rule or a table gave, and names all its parts. */

import { element } from "../reader/elements.js";
import { wordsIn } from "./card.js";
import { optionsToTick } from "./options.js";
import { litRow, rowLink } from "./rows.js";
import { NONE_SIGN, choiceName, descriptionOf, fromBuiltHtml, fromMarkdown, isRecord, show, titleOf } from "./values.js";

/** @import { Named, Parts, Result } from "./card.js" */
/** @import { Catalogue, Playable, Slot } from "./loading.js" */
/** @typedef {Pick<Result, "answer" | "outcome" | "text" | "fields" | "notes">} Answer */

const MOST_IN_ANSWER = 3; // of a rule's fields
const LONGEST_MARK = 3; // a cell such as `X` or `1-2` names nothing, and so cannot head its row

/**
 * @param {Playable} playable
 * @param {any} value
 * @param {Catalogue} catalogue
 * @param {any} rt
 * @returns {Answer}
 */
export function answerOf(playable, value, catalogue, rt) {
  if (isRecord(value)) return recordAnswer(playable, value, catalogue);
  if (value instanceof rt.BookRecord) return rowAnswer(fieldsOf(value, catalogue, rt));
  if (!(value instanceof rt.Row)) {
    const shown = show(value, catalogue, playable.amounts?.result[""]);
    return { answer: [{ title: "", value: fromMarkdown(shown) }] };
  }
  const table = descriptionOf(value, catalogue, rt);
  const cells = table.columns.map((column) => cellOf(table, value, column, catalogue, rt));
  const written = table.rows?.find(({ key }) => key === rt.key(value));
  const find = (place) => litRow(table.id, written.key, place);
  return { ...rowAnswer(cells), notes: written && find() ? [rowLink(written.label, find)] : [] };
}

/**
 * Return a row's cells, each under its column's name. A first cell that names the row leads.
 * @param {Named[]} cells
 * @returns {Answer}
 */
export function rowAnswer(cells) {
  if (cells.length < 2) return { answer: cells.map((cell) => ({ ...cell, title: "" })) };
  const [first, ...others] = cells;
  const areMarks = cells.every(({ value }) => wordsIn(value).length <= LONGEST_MARK);
  return areMarks ? { answer: cells } : { answer: [first], fields: others };
}

/**
 * Return one cell of a row that came up.
 * @param {Playable} table
 * @param {any} row
 * @param {Slot} column
 * @param {Catalogue} catalogue
 * @param {any} rt
 * @returns {Named}
 */
export function cellOf(table, row, column, catalogue, rt) {
  const html = table.rows?.find(({ key }) => key === rt.key(row))?.html ?? {};
  const value = Object.hasOwn(html, column.name)
    ? [...fromBuiltHtml(html[column.name]).childNodes]
    : fromMarkdown(show(row[column.name], catalogue, column) || NONE_SIGN);
  return { title: column.title, value };
}

/** Return the fields of one of the book's records, but for those that are empty. @returns {Named[]} */
function fieldsOf(record, catalogue, rt) {
  const { columns } = descriptionOf(record, catalogue, rt);
  const filled = columns.filter(({ name }, at) => !at || ![null, ""].includes(record[name]));
  return filled.map((field) => ({
    title: field.title,
    value: fromMarkdown(show(record[field.name], catalogue, field)),
  }));
}

/** Return what a form gave, with each record as its first field. @param {any} value */
function byName(value) {
  if (Array.isArray(value)) return value.map(byName);
  return isRecord(value) ? byName(Object.values(value)[0] ?? null) : value;
}

/**
 * Return the inputs on one line, without those that are empty or false.
 * @param {Playable} playable
 * @param {Record<string, any>} given
 * @param {Catalogue} catalogue
 */
export function inputsText({ inputs }, given, catalogue) {
  const shown = inputs.flatMap((input) => {
    const value = byName(given[input.name] ?? false);
    if (typeof value === "boolean") return value ? [input.title] : [];
    const row = catalogue.get(input.type.table)?.choices?.find(({ key }) => key === value);
    const words = input.type.choices ? choiceName(value) : show(value, catalogue, input);
    return [`${input.title} ${row?.name ?? words}`];
  });
  return shown.join(", ");
}

/** Return a rule's outcome with its amounts. Its flags follow, and last what did not happen. */
function recordAnswer({ outcomes = [], options, amounts: units }, record, catalogue) {
  const outcome = outcomes.find(({ name }) => name === record.outcome);
  const fields = Object.entries(record)
    .filter(([name]) => !(outcome && name === "outcome"))
    .map(([name, value]) => ({
      title: titleOf(name),
      value: fromMarkdown(show(value, catalogue, units?.gives[name])),
      isFlag: typeof value === "boolean",
      isMinor: Boolean(outcome) && (!value || value.length === 0),
    }));
  const amounts = fields.filter(({ isFlag, isMinor }) => !isFlag && !isMinor);
  const leading = (outcome || amounts.length ? amounts : fields).slice(0, MOST_IN_ANSWER);
  const others = fields.filter((field) => !leading.includes(field));
  const text = outcome && element("div", { class: "rp-result__text" }, fromBuiltHtml(outcome.html));
  if (outcome?.choose) text.append(optionsToTick(options, outcome.choose));
  return {
    answer: [...(outcome ? [{ title: "", value: [outcome.title] }] : []), ...leading],
    outcome: outcome?.name,
    text,
    fields: others.sort((a, b) => a.isMinor - b.isMinor),
  };
}
