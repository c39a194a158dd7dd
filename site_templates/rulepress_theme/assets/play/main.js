/**
 * Adds every roll button to a page: widget.js those of rules and tables, and taps.js those in text.
 * Until this runs, the page has no control that would need it.
 */

import { label } from "../labels.js";
import { problemNote } from "./card.js";
import { EDITION, loadRolls, prefetch } from "./loading.js";
import { markTaps, rollTaps } from "./taps.js";
import { Tray } from "./tray.js";
import { addWidget } from "./widget.js";

const tray = new Tray();
const loadGenerator = async () => (await import("./generator/generator.js")).addGenerator;
const loadDeck = async () => (await import("./deck.js")).addDeck;

/**
 * @param {HTMLElement} root
 * @param {boolean} hasRules whether it is from this edition, whose rules the page can load
 */
function addButtons(root, hasRules) {
  markTaps(root, hasRules);
  for (const place of hasRules ? root.querySelectorAll(".rp-play") : []) {
    if (place.matches(".rp-generator")) addOnceLoaded(place, loadGenerator);
    else if (place.dataset.opener === "draw_card") addOnceLoaded(place, loadDeck);
    else addWidget(place, tray);
  }
  if (root.querySelector(".rp-dice, .rp-play")) prefetch(loadRolls);
}

/**
 * Fill a place with controls whose scripts few pages need.
 * @param {HTMLElement} place
 * @param {() => Promise<(place: HTMLElement, tray: Tray) => Promise<void>>} load
 */
async function addOnceLoaded(place, load) {
  try {
    const add = await load();
    await add(place, tray);
  } catch {
    place.replaceChildren(problemNote(label("not_loaded")));
    addEventListener("online", () => addOnceLoaded(place, load), { once: true });
  }
}

addButtons(document.querySelector("article"), true);
rollTaps(tray);
document.addEventListener("rp-preview", ({ target }) => {
  const source = target.closest(".rp-preview")?.querySelector(".rp-preview__head a");
  addButtons(target, !source || source.href.startsWith(EDITION));
});
