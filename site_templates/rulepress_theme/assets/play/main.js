/**
 * Adds every roll button to a page: widget.js those of rules and tables, and taps.js those in text.
 * Until this runs, the page has no control that would need it.
 */

import { label } from "../labels.js";
import { problemNote } from "./card.js";
import { addDeck } from "./deck.js";
import { EDITION } from "./loading.js";
import { markTaps, rollTaps } from "./taps.js";
import { Tray } from "./tray.js";
import { addWidget } from "./widget.js";

const tray = new Tray();

/**
 * @param {HTMLElement} root
 * @param {boolean} hasRules whether it is from this edition, whose rules the page can load
 */
function addButtons(root, hasRules) {
  markTaps(root, hasRules);
  for (const place of hasRules ? root.querySelectorAll(".rp-play") : []) {
    if (place.matches(".rp-generator")) addGenerator(place, tray);
    else (place.dataset.opener === "draw_card" ? addDeck : addWidget)(place, tray);
  }
}

/** Load a generator's scripts, which few pages need. @param {HTMLElement} place @param {Tray} tray */
async function addGenerator(place, tray) {
  try {
    await (await import("./generator/generator.js")).addGenerator(place, tray);
  } catch {
    place.replaceChildren(problemNote(label("not_loaded")));
    addEventListener("online", () => addGenerator(place, tray), { once: true });
  }
}

addButtons(document.querySelector("article"), true);
rollTaps(tray);
document.addEventListener("rp-preview", ({ target }) => {
  const source = target.closest(".rp-preview")?.querySelector(".rp-preview__head a");
  addButtons(target, !source || source.href.startsWith(EDITION));
});
