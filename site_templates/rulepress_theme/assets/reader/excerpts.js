/** Cuts what a link leads to out of its page: a rule, a table, a term, a row or a section. */

import { anchorOf, element } from "./elements.js";

/** @typedef {{title: string, content: Node[]}} Excerpt */

const HEADINGS = "h1, h2, h3, h4, h5, h6";
const MOST_BLOCKS = 12; // of a section
const LEFT_OUT = ".headerlink, .rp-examples, .rp-fold, .rp-chart, .rp-referrers, form";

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
  const copy = element("div", {}, ...content.map((each) => each.cloneNode(true)));
  for (const each of copy.querySelectorAll(LEFT_OUT)) each.remove();
  transplant(copy, address);
  return { title: title || link.textContent, content: [...copy.childNodes] };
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
  const after = blocks.slice(blocks.indexOf(heading) + 1).slice(0, MOST_BLOCKS);
  const end = after.findIndex((each) => each.matches(HEADINGS) && each.tagName <= heading.tagName);
  return end < 0 ? after : after.slice(0, end);
}

/**
 * @param {HTMLTableRowElement} row
 * @returns {Excerpt}
 */
function rowAsFacts(row) {
  const table = row.closest("table");
  const names = [...table.rows[0].cells].map((cell) => cell.textContent.replace(/[*†‡§]+$/, ""));
  const facts = [...row.cloneNode(true).cells].map((cell, at) =>
    element("div", {}, element("dt", {}, names[at]), element("dd", {}, ...cell.childNodes)),
  );
  const isRolled = row.cells[0].matches(".rp-range");
  return {
    title: isRolled ? table.getAttribute("aria-label") : nameIn(row.cells[0]),
    content: [element("dl", { class: "rp-facts" }, ...facts.slice(isRolled ? 0 : 1))],
  };
}

/**
 * Make a copy fit for another page: its addresses still lead somewhere, and no id is repeated.
 * @param {HTMLElement} copy
 * @param {string} address Of the page that it is from.
 */
function transplant(copy, address) {
  for (const each of copy.querySelectorAll("[id]")) each.removeAttribute("id");
  for (const name of ["href", "src"]) {
    for (const each of copy.querySelectorAll(`[${name}]`)) {
      each.setAttribute(name, new URL(each.getAttribute(name), address));
    }
  }
}
