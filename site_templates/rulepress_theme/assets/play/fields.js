/** A form's control for each type of input. */

import { label } from "../labels.js";
import { amountHint, amountIn, spellAmount } from "../reader/amounts.js";
import { element } from "../reader/elements.js";
import { words } from "../words.js";
import { EDITION } from "./loading.js";
import { NONE_SIGN, choiceName } from "./values.js";

/** @import { Catalogue, Input, Playable, Type } from "./loading.js" */
/** @typedef {{control: HTMLElement, read: () => unknown}} Field */

/**
 * Return an input's labelled control.
 * @param {Input} input
 * @param {Catalogue} catalogue
 * @returns {Field}
 */
export function labelledField(input, catalogue) {
  const { control, read } = field(input.type, input.start, input, catalogue);
  const unit = input.worths?.map(([name]) => name).join(", ") ?? (input.plural || input.unit);
  const hint = [bounds(input.type.item ?? input.type), unit].filter(Boolean);
  const title = [input.title, ...(hint.length ? [" ", element("small", {}, hint.join(" "))] : [])];
  const labelled = control.matches("div")
    ? element(
        "fieldset",
        { class: "rp-field rp-field--list" },
        element("legend", {}, ...title),
        control,
      )
    : element("label", { class: "rp-field" }, element("span", {}, ...title), control);
  return { control: labelled, read };
}

/**
 * Return a rule's message, with the titles of its inputs in place of their names.
 * @param {string} message @param {Input[]} inputs
 */
export function withTitles(message, inputs) {
  const titleOf = (name) => inputs.find((input) => input.name === name)?.title ?? name;
  return message.replace(/`([^`]*)`/g, (_, name) => titleOf(name));
}

/**
 * @param {Type} declared
 * @param {any} start
 * @param {Input} input
 * @param {Catalogue} catalogue
 * @returns {Field}
 */
function field(declared, start, input, catalogue) {
  const isOptional = declared.kind === "optional";
  const type = isOptional ? declared.item : declared;
  if (type.kind === "list") {
    const items = list((item) => field(type.item, item, input, catalogue), start ?? [], input);
    return { ...items, read: () => (isOptional && !items.read().length ? null : items.read()) };
  }
  if (type.kind === "record") {
    const make = (value) => record(catalogue.get(type.record), value, input, catalogue);
    if (!isOptional) return make(start);
    const atMostOne = list(make, start ? [start] : [], input, 1);
    return { ...atMostOne, read: () => atMostOne.read()[0] ?? null };
  }
  if (type.kind === "bool" && !isOptional) return checkbox(start, input);
  if (type.kind === "int" && input.worths) return amount(start, input, isOptional);
  const options = optionsOf(type, catalogue);
  if (!options) return typed(type, start, input, isOptional);
  const own = !input.isSet && options.find(isOnThisPage);
  const none = isOptional ? [{ key: null, name: NONE_SIGN }] : [];
  return choice([...none, ...options], own && !isOptional ? own.key : start, input);
}

/** @param {{page?: string}} option */
function isOnThisPage({ page }) {
  return page && new URL(page, EDITION).pathname === location.pathname;
}

/**
 * Return a control for each field of a record, under a list of the book's own, which fill them in.
 * @param {Playable} described
 * @param {any} start
 * @param {Input} input
 * @param {Catalogue} catalogue
 * @returns {Field}
 */
function record({ title, fields, choices }, start, input, catalogue) {
  const grid = element("div", { class: "rp-fields" });
  const control = element("div", { class: "rp-record" }, grid);
  let parts;

  function fill(values) {
    parts = fields.map((each, at) => {
      const named = { ...each, name: `${input.name}.${each.name}`, start: values[at], isPart: true };
      return labelledField(named, catalogue);
    });
    grid.replaceChildren(...parts.filter((_, at) => !fields[at].isUnread).map((p) => p.control));
  }

  const given = start && fields.map(({ name }) => start[name]);
  const first = (input.isSet ? given : choices.find(isOnThisPage)?.key) ?? given ?? choices[0]?.key;
  fill(first ?? fields.map((each) => each.start));
  if (choices.length && !input.isPart) {
    const same = choices.find(({ key }) => JSON.stringify(key) === JSON.stringify(first));
    const picker = choice([{ key: null, name: NONE_SIGN }, ...choices], same?.key, input);
    picker.control.addEventListener("change", () => picker.read() && fill(picker.read()));
    grid.addEventListener("input", () => (picker.control.selectedIndex = 0));
    const name = element("span", {}, title);
    control.prepend(element("label", { class: "rp-field" }, name, picker.control));
  }
  const read = () => Object.fromEntries(fields.map(({ name }, at) => [name, parts[at].read()]));
  return { control, read };
}

/** Return all that it may be, if those are few. @param {Type} type @param {Catalogue} catalogue */
export function optionsOf(type, catalogue) {
  if (type.kind === "bool")
    return [true, false].map((key) => ({ key, name: label(key ? "yes" : "no") }));
  if (type.kind === "row") return catalogue.get(type.table).choices;
  return type.choices?.map((key) => ({ key, name: choiceName(key) }));
}

function choice(options, start, { name }) {
  const items = options.map((option) =>
    element("option", { value: option.key ?? "" }, option.name),
  );
  const control = element("select", { name }, ...items);
  const chosen = options.findIndex(({ key }) => key === start);
  control.selectedIndex = Math.max(0, chosen);
  return { control, read: () => options[control.selectedIndex]?.key };
}

function checkbox(start, { name }) {
  const control = element("input", { name, type: "checkbox" });
  control.checked = Boolean(start);
  return { control, read: () => control.checked };
}

/** Return a box in which to type a whole number, a number, dice or text. */
function typed({ kind, low, high }, start, { name }, isOptional) {
  const control = element("input", { name, autocomplete: "off", autocapitalize: "off" });
  if (kind === "int") Object.assign(control, { type: "number", min: low ?? "", max: high ?? "" });
  // A phone's number pad has no minus sign.
  if (kind === "int" && Number(low) >= 0) control.inputMode = "numeric";
  const value = start ?? (isOptional ? "" : usualStart(kind, low, high));
  control.value = kind === "number" ? value.replace(".", words.decimal_separator) : value;
  if (isOptional) control.placeholder = NONE_SIGN;
  control.required = !isOptional && kind !== "text";
  control.addEventListener("focus", () => control.select());

  function read() {
    const text = control.value.trim();
    if (isOptional && !text) return null;
    if (kind === "int") return /^-?\d+$/.test(text) ? BigInt(text) : Number(text);
    return kind === "number" ? text.replace(words.decimal_separator, ".").replace("−", "-") : text;
  }

  return { control, read };
}

/** Return a box in which to type an amount. The form is not sent while that cannot be read. */
function amount(start, { name, worths }, isOptional) {
  const control = element("input", { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  control.value = isOptional && !start ? "" : spellAmount(start ?? 0, worths);
  if (isOptional) control.placeholder = NONE_SIGN;
  control.required = !isOptional;
  const read = () => amountIn(control.value, worths);
  control.addEventListener("focus", () => control.select());
  control.addEventListener("input", () =>
    control.setCustomValidity(control.value && read() === null ? amountHint(worths) : ""),
  );
  return { control, read };
}

function usualStart(kind, low, high) {
  if (kind === "int") return Number(low) > 0 ? low : Number(high) < 0 ? high : "0";
  return { number: "1", dice: "d6", text: "" }[kind];
}

/** @param {(start: unknown) => Field} makeItem */
function list(makeItem, start, { title }, most = Infinity) {
  const items = new Set();
  const add = element("button", { type: "button", class: "rp-button" }, label("add_item"));
  const control = element("div", { class: "rp-items" }, add);

  function addItem(value) {
    const item = makeItem(value);
    const remove = element("button", { type: "button", "aria-label": label("remove_item") }, "×");
    const line = element("span", { class: "rp-item" }, item.control, remove);
    if (!item.control.matches("div")) item.control.setAttribute("aria-label", title);
    remove.addEventListener("click", () => {
      items.delete(item);
      line.remove();
      add.hidden = false;
      add.focus();
    });
    items.add(item);
    add.before(line);
    add.hidden = items.size >= most;
    return item.control;
  }

  start.forEach(addItem);
  add.addEventListener("click", () => {
    const added = addItem(null);
    (added.querySelector("input, select, button") ?? added).focus();
  });
  return { control, read: () => [...items].map((item) => item.read()) };
}

/** @param {Type} type */
function bounds({ low, high }) {
  if (low && high) return label("range", { least: low, most: high });
  return low ? `≥ ${low}` : high ? `≤ ${high}` : "";
}
