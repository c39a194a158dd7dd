/** Keeps the reader at the same heading: in another version, and after that heading has moved. */

import { anchorOf } from "../reader/elements.js";

const bar = document.querySelector("[data-departures]");

/** Return where `anchor` is now, by a JSON object of those that moved. */
function movedTo(json, anchor) {
  return new Map(Object.entries(JSON.parse(json))).get(anchor);
}

function aimLinks(anchor) {
  for (const link of document.querySelectorAll("a[data-anchors]")) {
    link.dataset.page ??= link.getAttribute("href");
    const { page, anchors } = link.dataset;
    const moved = movedTo(anchors, anchor);
    const keepsAnchor = !page.includes("#") && anchor !== "rp-missing";
    link.href = moved ? `${bar.dataset.top}/../${moved}` : page + (keepsAnchor ? location.hash : "");
  }
}

function follow() {
  const anchor = anchorOf(location);
  const moved = !document.getElementById(anchor) && movedTo(bar.dataset.departures, anchor);
  if (moved) location.replace(`${bar.dataset.top}/${moved}`);
  else aimLinks(anchor);
}

if (bar) {
  addEventListener("hashchange", follow);
  follow();
}
