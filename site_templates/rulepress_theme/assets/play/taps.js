/**
 * Rolls what is tapped in the text: plain dice, and the cells, fields and phrases that have a
 * `roll`, which site/rolls/tags.py marks.
 */

import { problemNote, resultCard } from "./card.js";
import { NOT_TO_ROLL, asButton, markDice } from "./dice.js";
import { loadRolls } from "./loading.js";
import { Popover } from "./popover.js";

/**
 * Make buttons of all that can be rolled in a text.
 * @param {HTMLElement} root
 * @param {boolean} hasRules whether this edition's rules are the ones that the text means
 */
export function markTaps(root, hasRules) {
  for (const marked of root.querySelectorAll(hasRules ? "[data-roll]" : "[data-roll][data-dice]")) {
    if (marked.closest(".rp-dice")) continue;
    const [what, link] = [marked.textContent.trim(), marked.closest("a")];
    const isRowName = marked.dataset.entry && marked.closest("a, .rp-card__name");
    if (isRowName) asButton(iconAfter(marked, link ?? marked), what);
    else if (marked.closest(NOT_TO_ROLL)) continue;
    else asButton(marked.querySelector("a") ? iconAfter(marked, marked) : marked, what);
  }
  markDice(root);
}

/** @param {import("./tray.js").Tray} tray */
export function rollTaps(tray) {
  const popover = new Popover();
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches?.(".rp-dice") || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) event.target.click();
  });
  document.addEventListener("click", async ({ target }) => {
    const tapped = target.closest?.(".rp-dice");
    if (!tapped) return;
    const what = tapped.dataset.roll ?? tapped.textContent;
    try {
      const { rollTapped } = await loadRolls();
      const result = await rollTapped(tapped, what);
      tray.add(result);
      const card = resultCard(result);
      markTaps(card, true);
      popover.show(card, tapped);
    } catch (error) {
      const message = `${what}: ${error.message.replaceAll("`", "")}`;
      tray.announce(message);
      popover.show(problemNote(message), tapped);
    }
  });
}

/**
 * Return a small button for words that cannot be one, since they hold a link or stand in one.
 * @param {HTMLElement} marked
 * @param {Element} words what the button follows
 */
function iconAfter(marked, words) {
  const icon = marked.cloneNode(false);
  icon.classList.add("rp-dice--icon");
  words.after(icon);
  marked.replaceWith(...marked.childNodes);
  return icon;
}
