/**
 * Shows what a link leads to without leaving the page: on hover, on focus, or on a first tap.
 * A click, Enter or a second tap follows the link, as does a first tap on a chapter in a list.
 * The down arrow enters the card, and Escape closes it.
 */

import { Card } from "./card.js";
import { element } from "./elements.js";
import { excerptAt, keepOwnPage, leadsToEntry } from "./excerpts.js";

const PAUSE = 250; // milliseconds: a pointer or a Tab key that is passing by opens nothing
// Whoever follows one of these wants to go there.
const NEVER_PREVIEWED = ".rp-shelf a, .rp-contents a, .rp-initials a, .rp-glossary dt a, .footnote-backref, .rp-card__name a";

const card = new Card(close);
let timer = 0;
/** @type {HTMLAnchorElement | null} The last link asked for: an earlier one may load later. */
let wanted = null;
/** Whether the last link was pressed by a finger or a pen. */
let isTap = false;

/** @param {HTMLElement} article */
export function enablePreviews(article) {
  if (location.protocol === "file:") return;
  const links = [...article.querySelectorAll('.rp-text a[href*="#"]')].filter(hasPreview);
  if (links.some((link) => link.pathname === location.pathname)) keepOwnPage(article);
  for (const link of links) link.classList.add("rp-previewed");
  watchLinks(article);
  watchCard();
}

/** @param {Element} link */
function hasPreview(link) {
  const isToPage = link.matches(".rp-text a[href]") && link.origin === location.origin && link.pathname.endsWith("/");
  return isToPage && !link.search && !link.matches(NEVER_PREVIEWED); // a filtered list would be shown unfiltered
}

/** @param {HTMLElement} article */
function watchLinks(article) {
  /** One listener serves every link, since a list may have thousands. */
  function on(type, handle) {
    const listener = (event) => {
      const link = type === "click" || type === "pointerdown" ? event.target.closest("a") : event.target;
      if (link && hasPreview(link)) handle(link, event);
    };
    article.addEventListener(type, listener, { capture: true });
  }

  on("pointerenter", (link, event) => isHover(event) && soon(() => open(link)));
  on("pointerleave", (_, event) => isHover(event) && soon(close));
  on("pointerdown", (_, event) => (isTap = !isHover(event)));
  on("focus", (link) => link.matches(":focus-visible") && soon(() => open(link)));
  on("blur", (_, { relatedTarget }) => {
    if (!isTap && !card.box.contains(relatedTarget)) close();
  });
  on("keydown", (link, event) => {
    isTap = false;
    if (event.key !== "ArrowDown" || card.link !== link) return;
    event.preventDefault();
    card.box.focus();
  });
  on("click", (link, event) => {
    if (!isTap || card.link === link) return close();
    event.preventDefault();
    tapped(link);
  });
}

/** @param {HTMLAnchorElement} link */
async function tapped(link) {
  const follow = () => location.assign(link.href);
  const line = link.closest("li, p");
  const standsAlone = !link.hash && line?.textContent.trim() === link.textContent.trim();
  if (standsAlone && !(await leadsToEntry(link).catch(() => false))) return follow();
  card.show(link, { title: link.textContent, content: [element("p", {}, "…")] });
  open(link, follow);
}

function watchCard() {
  card.box.addEventListener("pointerenter", () => clearTimeout(timer));
  card.box.addEventListener("pointerleave", (event) => isHover(event) && soon(close));
  card.box.addEventListener("keydown", (event) => {
    const last = [...card.box.querySelectorAll("a, button, [tabindex]")].at(-1);
    if (event.key !== "Tab" || event.target !== (event.shiftKey ? card.box : last)) return;
    event.preventDefault(); // the card stands at the page's end, but belongs at its link
    close();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.addEventListener("click", ({ target }) => {
    const isOwn = target.closest(".rp-preview, .rp-popover") || card.link?.contains(target);
    if (target.isConnected && !isOwn) close();
  });
  window.addEventListener("scroll", () => card.place(), { passive: true });
}

/**
 * @param {HTMLAnchorElement} link
 * @param {() => void} otherwise What to do if there is nothing to show.
 */
async function open(link, otherwise = () => {}) {
  wanted = link;
  const excerpt = await excerptAt(link).catch(() => null);
  if (wanted !== link) return;
  if (excerpt) return card.show(link, excerpt);
  close();
  otherwise();
}

function close() {
  card.hide();
  wanted = null;
  clearTimeout(timer); // last, since handing the focus back to the link starts it
}

/** @param {() => void} action */
function soon(action) {
  clearTimeout(timer);
  timer = setTimeout(action, PAUSE);
}

/** @param {PointerEvent} event */
function isHover(event) {
  return event.pointerType === "mouse";
}
