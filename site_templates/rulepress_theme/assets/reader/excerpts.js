/** Cuts what a link leads to out of its page: a rule, a table, a term, a row, a card or a section. */

import { label } from "../labels.js";
import { anchorOf, columnHeadings, element, withGroup } from "./elements.js";

/** @typedef {{title: string, content: Node[]}} Excerpt */

const HEADINGS = "h1, h2, h3, h4, h5, h6";
const MOST_BLOCKS = 40; // of a section
const MOST_ROWS = 100; // of a table, or of its cards
const LONGEST_ENTRY = 8000; // letters
const LEFT_OUT = ".headerlink, .rp-examples, .rp-fold, .rp-chart, .rp-referrers, form, [data-list]";

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();

/**
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Excerpt>} Rejected if the page cannot be had, or lacks the anchor.
 */
export async function excerptAt(link) {
  const address = link.origin + link.pathname;
  const page = await pageAt(address);
  const target = link.hash ? page.getElementById(anchorOf(link)) : page.querySelector("article h1");
  const definition = page.querySelector(`[data-defines="${CSS.escape(target.id)}"]`);
  const { title, content } = cut(target, link.hash ? definition : null);
  const copy = copyOf(content.slice(0, MOST_BLOCKS), address);
  const surplus = copy.querySelectorAll(`:is(tbody, .rp-cards) > :nth-child(n + ${MOST_ROWS + 1})`);
  for (const row of surplus) row.remove();
  if (surplus.length || content.length > MOST_BLOCKS) {
    copy.append(element("p", { class: "rp-preview__rest" }, element("a", { href: link.href }, label("read_on"))));
  }
  return { title: title || link.textContent, content: [...copy.childNodes] };
}

/**
 * Return a copy of the card on an entry's own page.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<HTMLElement>} Rejected if the page cannot be had.
 */
export async function cardAt(link) {
  const address = link.origin + link.pathname;
  const card = (await pageAt(address)).querySelector("article .rp-card");
  return copyOf([card], address).firstElementChild;
}

/**
 * Return whether a page tells of one thing, such as a spell. A chapter or a list of links does not.
 * @param {HTMLAnchorElement} link
 */
export async function leadsToEntry(link) {
  const article = (await pageAt(link.origin + link.pathname)).querySelector("article");
  if (article.querySelector("h1 + .rp-text > .rp-card:first-child")) return true;
  const lengthOf = (parts) => [...parts].reduce((sum, part) => sum + part.textContent.trim().length, 0);
  const [length, linked] = [":scope > .rp-text", "a"].map((parts) => lengthOf(article.querySelectorAll(parts)));
  return length <= LONGEST_ENTRY && 2 * linked < length && article.querySelectorAll("h2").length <= 1;
}

/**
 * Keep the page that is open as it came, before other scripts add their controls to it.
 * @param {HTMLElement} article
 */
export function keepOwnPage(article) {
  const page = document.implementation.createHTMLDocument();
  page.body.append(page.importNode(article, true));
  pages.set(location.origin + location.pathname, Promise.resolve(page));
}

/** @param {string} address */
function pageAt(address) {
  if (!pages.has(address)) {
    const page = fetch(address)
      .then((response) => (response.ok ? response.text() : Promise.reject(response.status)))
      .then((html) => new DOMParser().parseFromString(html, "text/html"));
    page.catch(() => pages.delete(address)); // reception may come back
    pages.set(address, page);
  }
  return pages.get(address);
}

/**
 * @param {HTMLElement} target
 * @param {HTMLElement | null} definition The rule, table or term that `target` heads.
 * @returns {Excerpt}
 */
function cut(target, definition) {
  if (target.matches(HEADINGS)) {
    const title = nameIn(target);
    return { title, content: definition ? [definition] : sectionUnder(target) };
  }
  if (target.matches(".rp-card")) return cardWithoutName(target);
  if (target.closest(".rp-table > tbody")) return rowAsFacts(target.closest("tr"));
  if (target.matches("dl > div")) {
    const list = element("dl", { class: target.parentElement.className }, target.cloneNode(true));
    return { title: "", content: [list] };
  }
  const block = target.closest(`p, li, ${HEADINGS}`) ?? target;
  return { title: "", content: [block.textContent.trim() ? block : block.nextElementSibling] };
}

/**
 * Return the words of a heading or a cell, less its permalink and any note that it has changed.
 * @param {HTMLElement} holder
 */
function nameIn(holder) {
  const copy = holder.cloneNode(true);
  for (const each of copy.querySelectorAll(".headerlink, [data-unsearched]")) each.remove();
  return copy.textContent.trim();
}

/**
 * Return the blocks up to the next heading that is no lower.
 * @param {HTMLElement} heading
 */
function sectionUnder(heading) {
  const isOutermost = heading.parentElement.matches("article");
  const blocks = [...heading.parentElement.children].flatMap((each) =>
    isOutermost && each.matches(".rp-text") ? [...each.children] : [each],
  );
  const after = blocks.slice(blocks.indexOf(heading) + 1);
  const end = after.findIndex((each) => each.matches(HEADINGS) && each.tagName <= heading.tagName);
  return end < 0 ? after : after.slice(0, end);
}

/**
 * @param {HTMLElement} card
 * @returns {Excerpt}
 */
function cardWithoutName(card) {
  const copy = card.cloneNode(true);
  const name = copy.querySelector(".rp-card__name");
  name?.remove();
  return { title: name ? nameIn(name) : "", content: [copy] };
}

/**
 * @param {HTMLTableRowElement} row
 * @returns {Excerpt}
 */
function rowAsFacts(row) {
  const table = row.closest("table");
  const names = columnHeadings(table).map((cell) => withGroup(cell, cell.textContent.replace(/[*†‡§]+$/, "")));
  const facts = [...row.cloneNode(true).cells].map((cell, at) =>
    element("div", {}, element("dt", {}, names[at] ?? ""), element("dd", {}, ...cell.childNodes)),
  );
  const isRolled = row.cells[0].matches(".rp-range");
  return {
    title: isRolled ? table.getAttribute("aria-label") : nameIn(row.cells[0]),
    content: [element("dl", { class: "rp-facts" }, ...facts.slice(isRolled ? 0 : 1))],
  };
}

/**
 * Return a copy that is fit for another page: its addresses still lead somewhere, and no id is repeated.
 * @param {Node[]} parts
 * @param {string} address Of the page that they are from.
 */
function copyOf(parts, address) {
  const copy = element("div", {}, ...parts.map((each) => each.cloneNode(true)));
  for (const each of copy.querySelectorAll(LEFT_OUT)) each.remove();
  for (const each of copy.querySelectorAll(".rp-long")) each.classList.remove("rp-long");
  for (const each of copy.querySelectorAll("[id]")) each.removeAttribute("id");
  for (const name of ["href", "src"]) {
    for (const each of copy.querySelectorAll(`[${name}]`)) {
      each.setAttribute(name, new URL(each.getAttribute(name), address));
    }
  }
  return copy;
}
