/**
 * Shows what a link leads to without leaving the page: on hover, on focus, or on a first tap.
 * A click, Enter or a second tap follows the link, as does a first tap on a link to a whole page.
 * The down arrow enters the card, and Escape closes it.
 */

import { Card } from "./card.js";
import { element } from "./elements.js";
import { excerptAt, keepOwnPage } from "./excerpts.js";

const PAUSE = 250; // milliseconds: a pointer or a Tab key that is passing by opens nothing
// Whoever follows one of these wants to go there.
const SIGNPOSTS = ".rp-shelf a, .rp-contents a, .rp-initials a, .rp-glossary dt a, .footnote-backref";

const card = new Card(close);
let timer = 0;
/** @type {HTMLAnchorElement | null} The last link asked for: an earlier one may load later. */
let wanted = null;

/** @param {HTMLElement} article */
export function enablePreviews(article) {
  const links = [...article.querySelectorAll(".rp-text a[href]")].filter(
    (link) => link.origin === location.origin && link.pathname.endsWith("/") && !link.matches(SIGNPOSTS),
  );
  if (!links.length || location.protocol === "file:") return;
  if (links.some((link) => link.pathname === location.pathname)) keepOwnPage(article);
  links.forEach(watch);
  watchCard();
}

/** @param {HTMLAnchorElement} link */
function watch(link) {
  let isTap = false;
  link.classList.toggle("rp-previewed", link.hash !== "");
  link.addEventListener("pointerenter", (event) => isHover(event) && soon(() => open(link)));
  link.addEventListener("pointerleave", (event) => isHover(event) && soon(close));
  link.addEventListener("pointerdown", (event) => (isTap = !isHover(event)));
  link.addEventListener("focus", () => link.matches(":focus-visible") && soon(() => open(link)));
  link.addEventListener("blur", ({ relatedTarget }) => {
    if (!isTap && !card.box.contains(relatedTarget)) close();
  });
  link.addEventListener("keydown", (event) => {
    isTap = false;
    if (event.key !== "ArrowDown" || card.link !== link) return;
    event.preventDefault();
    card.box.focus();
  });
  link.addEventListener("click", (event) => {
    if (!isTap || !link.hash || card.link === link) return close();
    event.preventDefault();
    card.show(link, { title: link.textContent, content: [element("p", {}, "…")] });
    open(link, () => location.assign(link.href));
  });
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
    if (!card.box.contains(target) && !card.link?.contains(target)) close();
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
