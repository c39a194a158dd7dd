/** The controls of one filter: choices with their counts, or the two ends of a range. */

import { formatNumber, label } from "../../labels.js";
import { amountIn, spellAmount } from "../amounts.js";
import { element } from "../elements.js";
import { endsOf, numberOf, testOf } from "./filters.js";
import { folded } from "./values.js";

/** @typedef {import("./list.js").List} List */
/** @typedef {import("./columns.js").DataColumn} DataColumn */

const MOST_CHOICES = 20; // of more, only the commonest are shown at first
const COMMONEST = 12;
const MOST_NUMBER_CHOICES = 10; // so that a spell's level takes one tap
const MOST_MENU_ITEMS = 40;

/**
 * Return the group of controls for one column, which follows the list from then on.
 * @param {List} list
 * @param {DataColumn} column
 */
export function controlsFor(list, column) {
  const { filter, values } = column.data;
  const parts = [];
  if (filter === "choices" || values.length <= MOST_NUMBER_CHOICES) parts.push(...choices(list, column));
  if (filter === "range") parts.push(range(list, column));
  return element(
    "div",
    { class: "rp-facet", role: "group", "aria-label": column.title },
    element("b", { "aria-hidden": "true" }, column.title),
    element("div", {}, ...parts),
  );
}

/**
 * Return what a reader calls one thing that is asked of a column: "undead", "1 to 5", "≤ 5".
 * @param {DataColumn} column
 * @param {string} asked
 */
export function wordsFor(column, asked) {
  const { filter, labels } = column.data;
  const named = (value) => labels.find((_, at) => testOf(column, value)(at)) ?? value;
  if (filter !== "range") return named(asked);
  const [least, most] = endsOf(asked).map((end) => end && named(end));
  if (least && most) return least === most ? least : label("range", { least, most });
  return least ? `≥ ${least}` : most ? `≤ ${most}` : label("range_any");
}

/** @param {List} list @param {DataColumn} column */
function choices(list, column) {
  const { values, labels } = column.data;
  const order = column.order();
  const isShortened = order.length > MOST_CHOICES;
  const shown = new Set(isShortened ? commonest(column).slice(0, COMMONEST) : order);
  const holder = element("span", { class: "rp-choices" });
  const name = `${column.title}: ${label("find_choice")}`;
  const find = element("input", { type: "search", placeholder: label("find_choice"), "aria-label": name });
  const more = element("button", { type: "button", class: "rp-quiet" });
  /** @type {HTMLElement[]} */
  const made = [];

  function chosen() {
    const tests = list.query[column.name].map((asked) => testOf(column, asked));
    return order.filter((at) => tests.some((test) => test(at)));
  }

  function choice(at) {
    const box = element("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      const others = chosen().filter((each) => each !== at);
      list.ask({ [column.name]: [...others, ...(box.checked ? [at] : [])].map((each) => values[each]) });
    });
    return element("label", { class: "rp-choice" }, box, labels[at], " ", element("small"));
  }

  function update() {
    const checked = new Set(chosen());
    const counts = list.filtered.counts.get(column);
    const typed = folded(find.value.trim());
    for (const at of checked) shown.add(at);
    const places = typed
      ? order.filter((at) => folded(labels[at]).includes(typed)).slice(0, MOST_MENU_ITEMS)
      : order.filter((at) => shown.has(at));
    const wanted = places.map((at) => (made[at] ??= choice(at)));
    const isSame = wanted.length === holder.children.length && wanted.every((each) => each.parentElement);
    if (!isSame) holder.replaceChildren(...wanted);
    for (const at of places) {
      made[at].firstChild.checked = checked.has(at);
      made[at].lastChild.textContent = formatNumber(counts[at]);
      made[at].classList.toggle("rp-choice--empty", !counts[at]);
      made[at].classList.toggle("rp-choice--chosen", checked.has(at));
    }
    more.hidden = Boolean(typed) || shown.size === order.length;
    more.textContent = label("more_rows", { count: formatNumber(Math.min(order.length - shown.size, MOST_MENU_ITEMS)) });
  }

  find.addEventListener("input", update);
  more.addEventListener("click", () => {
    const added = order.filter((at) => !shown.has(at)).slice(0, MOST_MENU_ITEMS);
    for (const at of added) shown.add(at);
    update();
    made[added[0]].firstChild.focus();
  });
  list.addEventListener("change", update);
  return isShortened ? [find, holder, more] : [holder];
}

/** Return the places of a column's values, those that most rows have first. @param {DataColumn} column */
function commonest(column) {
  const counts = column.data.values.map(() => 0);
  for (const cell of column.cells) for (const value of cell) counts[value]++;
  return column.order().sort((a, b) => counts[b] - counts[a]);
}

/** @param {List} list @param {DataColumn} column */
function range(list, column) {
  const isMenu = column.data.values.length <= MOST_MENU_ITEMS;
  const ends = [0, 1].map((side) => (isMenu ? menu(column) : numberBox(column, side)));
  const { worths, unit } = column.data;
  const typed = (text) => (worths ? String(amountIn(text, worths) ?? "") : typedNumber(text));
  const read = () => ends.map((end) => (isMenu ? end.value : typed(end.value)));
  const spelt = (value) =>
    worths && /^-?\d+$/.test(value) ? spellAmount(value, worths) : value.replace(".", label("decimal_separator"));

  ends.forEach((end, side) =>
    end.addEventListener(isMenu ? "change" : "input", () => {
      let [low, high] = read();
      if (isMenu && numberOf(low) > numberOf(high)) low = high = end.value; // the other end gives way
      const asked = low === high ? [low].filter(Boolean) : [`${low}..${high}`];
      list.ask({ [column.name]: asked }, isMenu ? "" : `${column.name} ${side}`);
    }),
  );
  list.addEventListener("change", () => {
    const asked = list.query[column.name];
    endsOf(asked.length === 1 ? asked[0] : "").forEach((value, side) => {
      if (isMenu) choose(ends[side], value);
      else if (read()[side] !== value) ends[side].value = spelt(value);
      const isUnread = value ? Number.isNaN(numberOf(value)) : Boolean(worths && ends[side].value.trim());
      ends[side].setAttribute("aria-invalid", String(isUnread));
    });
  });
  const labelled = ends.map((end, side) => element("label", {}, label(side ? "range_to" : "range_from"), " ", end));
  return element("span", { class: "rp-ends" }, ...labelled, isMenu || worths ? "" : unit);
}

/** @param {DataColumn} column */
function menu(column) {
  const { values, labels } = column.data;
  const options = column.order().map((at) => new Option(labels[at], values[at]));
  return element("select", {}, new Option(label("range_any"), ""), ...options);
}

/**
 * Select a number. An address may name one that no row has, which the menu then gains.
 * @param {HTMLSelectElement} menu
 * @param {string} value
 */
function choose(menu, value) {
  const options = [...menu.options];
  const option = options.find((each) => each.value === value || numberOf(each.value) === numberOf(value));
  if (!option) menu.add(new Option(value, value), options.find((each) => numberOf(each.value) > numberOf(value)));
  menu.value = option?.value ?? value;
}

/** @param {DataColumn} column @param {number} side 0 for the lower end, and 1 for the upper. */
function numberBox(column, side) {
  const numbers = column.order().map((at) => numberOf(column.data.values[at]));
  const { worths, labels } = column.data;
  if (worths) return element("input", { size: "10", autocapitalize: "off", placeholder: labels[column.order().at(-side)] });
  const inputmode = numbers[0] < 0 ? "text" : "decimal"; // a phone's number pad has no minus
  return element("input", { inputmode, size: "6", placeholder: formatNumber(numbers.at(-side)) });
}

/** Return a number as the address spells it, given as the book's language does. @param {string} typed */
function typedNumber(typed) {
  const [thousands, point] = ["thousands_separator", "decimal_separator"].map((name) => label(name));
  const plain = typed.normalize("NFKC").replace("⁄", "/").replace("−", "-").replace(/\s/g, "");
  return plain.replace(/[.,'’](?=\d{3}(?!\d))/g, (sign) => (sign === thousands ? "" : sign)).replace(point, ".").replace(/\.$/, "");
}
