/** The buttons that a generator's pieces share. */

import { label } from "../../labels.js";
import { element } from "../../reader/elements.js";

/** @param {string} name of its label @param {() => void} act */
export function textButton(name, act) {
  const button = element("button", { type: "button", class: "rp-button" }, label(name));
  button.addEventListener("click", act);
  return button;
}

/** @param {string} icon @param {string} words that name it @param {() => void} act */
export function iconButton(icon, words, act) {
  const button = element("button", {
    type: "button",
    class: `rp-icon rp-icon--${icon}`,
    "aria-label": words,
    title: words,
  });
  button.addEventListener("click", act);
  return button;
}
