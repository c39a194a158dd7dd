/**
 * Rolls what is tapped in the text: plain dice, and the cells, fields and phrases that have a
 * `roll`, which site/rolls/tags.py marks.
 */

import { label } from "../labels.js";
import { problemNote, resultCard } from "./card.js";
import { NOT_TO_ROLL, asButton, markDice } from "./dice.js";
import { lookUp } from "./headings.js";
import { Popover } from "./popover.js";
import { play, throwDice } from "./rolls.js";
import { namesFor, wordsAfter } from "./subject.js";
import { shownFaces } from "./working.js";

/** @import { Result } from "./card.js" */

const PICKING_WORDS = label("picking_words")
  .toLowerCase()
  .split(/\s*,\s*/)
  .filter(Boolean);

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
    const title = [...namesFor(tapped).filter((name) => name !== what), what].join(" › ");
    try {
      const result = await resultOf(tapped, title);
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

/**
 * @param {HTMLElement} tapped
 * @param {string} title
 * @returns {Promise<Result>}
 */
async function resultOf(tapped, title) {
  const { rule, given, dice, roll, entry, part } = tapped.dataset;
  if (rule) {
    const played = await play(rule, JSON.parse(given));
    return { ...played, title, inputs: entry || part ? played.inputs : "" }; // a phrase spells its own
  }
  const heading = tapped.closest("thead :is(th, td)");
  const own = heading?.closest(".rp-listing")?.querySelector("[data-opener=own_dice]");
  if (own && heading.matches(".rp-range")) return play(own.dataset.play, {});
  const thrown = { ...(await throwDice(dice)), title };
  if (heading) return { ...thrown, ...lookUp(heading, thrown.total) };
  if (roll !== undefined) return { ...thrown, inputs: dice };
  if (!picksAmong(tapped, thrown.steps)) return thrown;
  return {
    ...thrown,
    answer: [{ title: "", value: shownFaces(thrown.steps[0]) }],
    working: undefined,
  };
}

/**
 * Return whether the words go on to pick among these dice, so that their total would mislead.
 * @param {HTMLElement} tapped
 * @param {import("./recording.js").Step[]} steps
 */
function picksAmong(tapped, steps) {
  if (!/^\d+d\d+$/i.test(tapped.dataset.dice) || steps[0].faces.length < 2) return false;
  const words = wordsAfter(tapped)
    .toLowerCase()
    .split(/\P{L}+/u);
  return PICKING_WORDS.some((word) => words.includes(word));
}
