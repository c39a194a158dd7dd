/** What stands above a list: the box for words, the filters, the order, and what is now chosen. */

import { formatNumber, label } from "../../labels.js";
import { button, element } from "../elements.js";
import { controlsFor, wordsFor } from "./controls.js";

/** @typedef {import("./list.js").List} List */

const MOST_UNFILTERED = 20; // rows: a d20 table is taken in at a glance
const MOST_OPEN_FILTERS = 6;
const PHONE = matchMedia("(max-width: 44.99em)");

/** @param {List} list */
export function hasToolbar({ filters, total }) {
  return filters.length > 0 || total > MOST_UNFILTERED;
}

/** @param {List} list */
export function addToolbar(list) {
  const box = wordBox(list);
  const [opener = "", ...panel] = list.filters.length ? filterPanel(list) : [];
  const { isGrid, hasEntries, frame } = list.source;
  const order = isGrid && !hasEntries ? "" : orderMenu(list);
  const bar = element("div", { class: "rp-filter__bar" }, box, opener);
  const chosen = element("div", { class: "rp-filter__chosen" }, status(list), removers(list, opener || box), order);
  frame.before(element("div", { class: "rp-filter" }, bar, ...panel, chosen));
}

/** @param {List} list */
function wordBox(list) {
  const name = label("filter");
  const box = element("input", { type: "search", placeholder: name, "aria-label": name, autocomplete: "off" });
  box.addEventListener("input", () => list.ask({ _q: [box.value].filter(Boolean) }, "_q"));
  box.addEventListener("keydown", ({ key }) => key === "Enter" && PHONE.matches && box.blur()); // to drop the keyboard
  list.addEventListener("change", () => {
    if (box.value !== list.query._q.join(" ")) box.value = list.query._q.join(" ");
  });
  return box;
}

/**
 * Return the button that opens the filters, and where they open: in the page, or on a phone as a sheet.
 * @param {List} list
 */
function filterPanel(list) {
  const count = element("small");
  const opener = element("button", { type: "button", class: "rp-filter__opener" }, label("filters"), " ", count);
  const panel = element("div", { class: "rp-facets" }, ...list.filters.map((column) => controlsFor(list, column)));
  const clear = button({ class: "rp-quiet" }, () => list.ask(list.unfiltered()), label("clear_filters"));
  const done = button({ class: "rp-filter__done" }, () => sheet.close());
  const foot = element("div", { class: "rp-filter__foot" }, clear, done);
  const sheet = element("dialog", { class: "rp-filter__sheet", "aria-label": label("filters") }, foot);

  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
  }

  opener.addEventListener("click", () => {
    setOpen(panel.hidden);
    if (panel.hidden || !PHONE.matches) return;
    sheet.prepend(panel);
    sheet.showModal();
    done.focus({ preventScroll: true }); // a box would bring up the keyboard
  });
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
  sheet.addEventListener("close", () => {
    sheet.before(panel);
    setOpen(false);
  });
  list.addEventListener("change", () => {
    const chosen = list.filters.flatMap(({ name }) => list.query[name]).length;
    count.textContent = chosen ? formatNumber(chosen) : "";
    done.textContent = label("show_rows", { count: formatNumber(list.filtered.kept.length) });
  });
  setOpen(!PHONE.matches && list.filters.length <= MOST_OPEN_FILTERS);
  return [opener, panel, sheet];
}

/** @param {List} list */
function orderMenu(list) {
  const options = list.source.columns.flatMap(({ name, title }) => [
    new Option(`${title} ↑`, name),
    new Option(`${title} ↓`, `-${name}`),
  ]);
  const menu = element("select", { "aria-label": label("sort_order") }, new Option(label("own_order"), ""), ...options);
  menu.addEventListener("change", () => list.ask({ _sort: [menu.value].filter(Boolean) }));
  list.addEventListener("change", () => (menu.value = list.order.column ? list.query._sort[0] : ""));
  return element("span", { class: "rp-filter__order" }, menu);
}

/** @param {List} list */
function status(list) {
  const words = element("span", { role: "status" });
  list.addEventListener("change", () => {
    const [shown, total] = [list.filtered.kept.length, list.total].map(formatNumber);
    const isNarrowed = Object.keys(list.unfiltered()).some((name) => list.query[name].length);
    if (!isNarrowed) words.textContent = list.filters.length ? label("row_count", { count: total }) : "";
    else if (!list.filtered.kept.length) words.textContent = label("no_rows");
    else words.textContent = label(list.source.isGrid ? "rows_shown" : "cards_shown", { shown, total });
  });
  return words;
}

/**
 * Return a button for each thing that is chosen, which takes it away.
 * @param {List} list
 * @param {HTMLElement} successor What gets the focus once the button is gone.
 */
function removers(list, successor) {
  const holder = element("span", { class: "rp-choices" });
  const ask = (changes) => {
    list.ask(changes);
    successor.focus({ preventScroll: true });
  };
  const remover = (column, asked) => {
    const filter = `${column.title}: ${wordsFor(column, asked)}`;
    const rest = list.query[column.name].filter((each) => each !== asked);
    const made = button({ class: "rp-remover" }, () => ask({ [column.name]: rest }), filter);
    made.setAttribute("aria-label", label("remove_filter", { filter }));
    return made;
  };
  list.addEventListener("change", () => {
    const each = list.filters.flatMap((column) => list.query[column.name].map((asked) => remover(column, asked)));
    const all = button({ class: "rp-quiet" }, () => ask(list.unfiltered()), label("clear_filters"));
    holder.replaceChildren(...each, ...(each.length > 1 ? [all] : []));
  });
  return holder;
}
