/** The buttons that a generator's pieces share. */

import { label } from "../../labels.js";
import { button } from "../../reader/elements.js";

/** @param {string} name of its label @param {() => void} act */
export function textButton(name, act) {
  return button({ class: "rp-button" }, act, label(name));
}

/** @param {string} icon @param {string} words that name it @param {() => void} act */
export function iconButton(icon, words, act) {
  return button({ class: `rp-icon rp-icon--${icon}`, "aria-label": words, title: words }, act);
}
