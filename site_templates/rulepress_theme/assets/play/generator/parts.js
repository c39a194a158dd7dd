/** The line for each of a generator's parts, with which a reader locks, rerolls or chooses it. */

import { label } from "../../labels.js";
import { element } from "../../reader/elements.js";
import { NONE_SIGN, fromMarkdown, isRecord, show, titleOf } from "../values.js";
import { iconButton } from "./controls.js";
import { printable } from "./filling.js";
import { nameOf } from "./rolling.js";

/** @import { Choice } from "./rolling.js" */
/** @import { State } from "./state.js" */
/**
 * @typedef {{key: string, title: string, format: object, sources: string[], cells: [string, string][]}} Part
 *   `cells` has the table and the column of each cell that it reads from a row as that comes up.
 * @typedef {(next: () => State, control: string) => void} Change `control` names what was used.
 */

const MOST_FACES = 100; // a larger die's face is typed
const LONGEST_OPTION = 80;
const LONGEST_BESIDE_TITLE = 16; // a list with a longer option gets a line of its own on a phone

/** @param {Part} part @param {State} state @param {Change} change @param {string} place */
export function partLine(part, state, change, place) {
  const { key, title } = part;
  const choices = state.roll.choices.get(key) ?? [];
  const controls = choices.map((choice, at) => {
    const control = chooser(choice, optionsFor(choice, part, choices, state));
    const name = choices.length > 1 ? `${title} ${at + 1}` : title;
    control.setAttribute(
      "aria-label",
      label("choose_part", {
        what: choice.among || choice.row ? name : `${name} (${choice.kind})`,
      }),
    );
    control.disabled = state.heldBy.has(key);
    control.dataset.control = `${place} ${key} ${at}`;
    control.addEventListener("change", () => {
      const chosen = choice.row ? control.value : Number(control.value);
      if (control.reportValidity())
        change(() => state.withChoice(key, choice, chosen), control.dataset.control);
    });
    return control;
  });
  const value = valueText(part, state);
  // Controls that show the whole value need not have it repeated above.
  const isShown = choices.length > 0 && controls.map(chosenWords).join(", ") === value;
  const held =
    state.heldBy.has(key) && state.hasDice(key)
      ? label("held_for", { what: state.heldBy.get(key) })
      : "";
  const name = element(
    "span",
    { class: "rp-part__name" },
    title,
    " ",
    isShown ? "" : element("b", {}, value),
    " ",
    element("small", {}, held),
  );
  return element(
    "li",
    { class: `rp-part${state.isFree(key) ? "" : " rp-part--locked"}`, "data-part": key },
    element("div", {}, name, element("span", { class: "rp-part__choices" }, ...controls)),
    ...partButtons(part, state, change, place),
  );
}

/** Return the buttons that reroll and lock a part, or none if chance has no hand in it. */
export function partButtons({ key, title }, state, change, place) {
  if (!state.hasDice(key)) return [];
  const act = (name, next) => {
    const button = iconButton(name, label(`${name}_part`, { what: title }), () =>
      change(next, button.dataset.control),
    );
    button.dataset.control = `${place} ${key} ${name}`;
    return button;
  };
  const reroll = act("reroll", () => state.rolled(state.behind(key)));
  const lock = act("lock", () => state.withLockTurned(key));
  reroll.disabled = !state.behind(key).length;
  lock.ariaPressed = String(state.locked.includes(key));
  return [reroll, lock];
}

/** Return a part's value as plain words. @param {Part} part @param {State} state */
export function valueText({ key, format }, { roll, rules }) {
  const value = roll.values.get(key) ?? null;
  const outcome =
    key === "result.outcome" && rules.playable.outcomes.find(({ name }) => name === value);
  return outcome ? outcome.title : wordsFor(value, rules.rt, format);
}

/** @param {Choice} choice @param {{value: string | number, words: string, range?: string, isChosen: boolean}[]} [options] */
function chooser({ die, face, among, row }, options) {
  if (!options)
    return Object.assign(
      element("input", { type: "number", required: "", min: "1", max: die.size }),
      { value: face },
    );
  const items = options.map(({ value, words, range, isChosen }) => {
    const short = words.length > LONGEST_OPTION ? `${words.slice(0, LONGEST_OPTION)}…` : words;
    const option = element(
      "option",
      { value, "data-words": words },
      range ? `${short} (${range})` : short,
    );
    return Object.assign(option, { selected: isChosen });
  });
  if (!among && !row)
    return element("select", { class: "rp-part__die", title: die.name }, ...items);
  const list = element("select", { class: "rp-part__list" }, ...items);
  const isWide = options.some(({ words }) => words.length > LONGEST_BESIDE_TITLE);
  list.classList.toggle("rp-part__list--wide", isWide);
  return list;
}

/** @param {HTMLSelectElement | HTMLInputElement} control */
function chosenWords(control) {
  return control.selectedOptions?.[0]?.dataset.words ?? control.value;
}

/** Return what a reader may choose in place of what came up. @param {Choice} choice @param {State} state */
function optionsFor(choice, part, choices, { rules: { rt, catalogue } }) {
  const { die, face, among, row } = choice;
  const tableOf = (each) => {
    const found = each.row ?? each.among?.[0];
    return found instanceof rt.Row ? rt.Row.tableOf(found) : undefined;
  };
  const table = tableOf(choice);
  const described = table && catalogue.get(table.name);
  const columns =
    table &&
    columnsFor(
      described,
      part,
      choices.filter((each) => tableOf(each) === table),
      choice,
    );
  const words = (item) =>
    table
      ? columns.map((each) => wordsFor(item[each.name], rt, each)).join(" · ") || rt.key(item)
      : wordsFor(item, rt, part.format);
  if (row) {
    const ranges = new Map(described.rows?.map(({ key, label }) => [key, label]));
    return table.rows
      .filter((each) => !choice.taken.includes(rt.key(each)))
      .map((each) => ({
        value: rt.key(each),
        words: words(each),
        range: ranges.get(rt.key(each)),
        isChosen: rt.key(each) === rt.key(row),
      }));
  }
  if (among) {
    const places = new Map(among.map((item, at) => [nameOf(item, rt), at + 1])); // a deck has copies
    places.set(nameOf(among[face - 1], rt), face);
    return [...places.values()].map((value) => ({
      value,
      words: words(among[value - 1]),
      isChosen: value === face,
    }));
  }
  if (die.size > MOST_FACES && !die.listed) return undefined;
  const faces = new Set(Array.from({ length: die.size }, (_, at) => die.faceAt(at)));
  return [...faces].map((value) => ({ value, words: String(value), isChosen: value === face }));
}

/** Return the columns by which to name a table's rows: those that the part reads, or else the first. */
function columnsFor({ id, columns }, part, alike, choice) {
  const read = part.cells.filter(([table]) => table === id).map(([, name]) => name);
  const names = read.length === alike.length ? [read[alike.indexOf(choice)]] : read;
  const found = columns.filter(({ name }) => names.includes(name));
  return found.length ? found : columns.slice(0, 1);
}

/** Return a value without its emphasis. A result that has no outcome names each of its fields. */
function wordsFor(value, rt, format = {}) {
  if (Array.isArray(value))
    return value.map((item) => wordsFor(item, rt, format)).join(", ") || NONE_SIGN;
  if (isRecord(value) && !("outcome" in value)) {
    return Object.entries(value)
      .map(([name, each]) => `${titleOf(name)} ${wordsFor(each, rt)}`)
      .join(", ");
  }
  return (
    element("span", {}, ...fromMarkdown(show(printable(value, rt), null, format))).textContent ||
    NONE_SIGN
  );
}
