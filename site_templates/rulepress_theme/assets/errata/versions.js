/** Keeps the reader at the same place: in another version or language, and after that place has moved. */

import { label } from "../labels.js";
import { anchorOf, element } from "../reader/elements.js";
import { headerBottom } from "../reader/header.js";
import { addNewerVersions } from "./newer.js";

const PLACES = "article :is(h2, h3, h4, h5, h6, tr, .rp-card)[id]";
const READING_LINE = 80; // pixels below the header: what starts above it is being read

const bar = document.querySelector("[data-departures]");
const menu = document.querySelector(".rp-versions");

/** Return where `anchor` is now, by a JSON object of those that moved. */
function movedTo(json, anchor) {
  return new Map(Object.entries(JSON.parse(json))).get(anchor);
}

/** Return the anchor that the reader was sent to while that is in view, or else the last one passed. */
function placeInView() {
  const topOf = (place) => (place?.offsetParent ? place.getBoundingClientRect().top : NaN);
  const sentTo = topOf(document.getElementById(anchorOf(location)));
  if (sentTo >= 0 && sentTo < innerHeight) return anchorOf(location);
  const line = headerBottom() + READING_LINE;
  return [...document.querySelectorAll(PLACES)].findLast((place) => topOf(place) < line)?.id ?? "";
}

/** Point each link to another version or language at this anchor. @param {string} anchor */
function aimLinks(anchor) {
  for (const link of document.querySelectorAll("a[data-anchors]")) {
    link.dataset.page ??= link.getAttribute("href");
    const { page, anchors } = link.dataset;
    const moved = movedTo(anchors, anchor);
    link.href = moved ? `${bar.dataset.top}/../${moved}` : page;
    if (!moved && page.includes("#")) continue; // that version lacks the page
    if (!link.hreflang) link.search = location.search; // how its lists are filtered, in its own words
    if (!moved && anchor !== "rp-missing") link.hash = anchor;
  }
}

/** Go on to the address's anchor if it has moved to another page, and otherwise aim the links at it. */
function follow() {
  const anchor = anchorOf(location);
  const isLost = !document.getElementById(anchor);
  const moved = isLost && movedTo(bar.dataset.departures, anchor);
  if (moved) return location.replace(`${bar.dataset.top}/${moved}`);
  if (isLost) document.getElementById(anchor.split("--")[0])?.scrollIntoView(); // a row's table
  aimLinks(anchor);
}

/** Move a menu to the header, where it stays in view and opens without losing the place. @param {HTMLDetailsElement} menu */
function raiseMenu(menu) {
  const summary = menu.querySelector("summary");
  document.querySelector(".md-header__title")?.after(menu);
  // On a phone, two menus leave the book's title room only if the version is just its number.
  const isCrowded = document.querySelector(".rp-languages") && matchMedia("(max-width: 26em)").matches;
  if (isCrowded && summary.dataset.name) summary.textContent = summary.dataset.name;
  const warning = { old: "old", preview: "pre_release", withdrawn: "withdrawn" }[menu.dataset.standing];
  if (warning) summary.append(" ", element("em", {}, label(warning)));
  summary.addEventListener("click", () => bar && aimLinks(placeInView()));
  document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !menu.contains(relatedTarget)) menu.open = false;
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    summary.focus({ preventScroll: true });
  });
}

[...document.querySelectorAll(".rp-versions")].reverse().forEach(raiseMenu); // and that of the languages
if (bar) {
  addEventListener("hashchange", follow);
  follow();
  if (menu?.dataset.newer) addNewerVersions(menu, bar.dataset.top).then(() => aimLinks(anchorOf(location)));
}
