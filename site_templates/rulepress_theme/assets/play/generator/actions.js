/** What a reader can do with a finished card: keep it, share it, copy it and print it. */

import { label } from "../../labels.js";
import { element } from "../../reader/elements.js";
import { textButton } from "./controls.js";
import { copy, nameOfCard, plainText } from "./copying.js";
import { printCard } from "./printing.js";

/**
 * @typedef {object} Finished
 * @property {HTMLElement} card
 * @property {string} title
 * @property {() => string} markdown
 * @property {() => string} link
 * @property {(words: {name: string, text: string}) => boolean} keep
 */

/** Return the buttons, over a line that says what each has done. @param {Finished} finished */
export function actionsFor({ card, title, markdown, link, keep }) {
  const status = element("p", { role: "status" });
  const box = element("textarea", { readonly: "", rows: "3", hidden: "" });

  /** @param {string} name of the label @param {string} [words] to show for copying by hand */
  function say(name, words = "") {
    status.replaceChildren(label(name));
    box.setAttribute("aria-label", label(name));
    Object.assign(box, { hidden: !words, value: words });
  }

  async function copyOrShow(words, done, shown = "") {
    if (await copy(words)) return say(done, shown);
    say("copy_by_hand", words);
    box.focus();
  }

  async function share() {
    const url = link();
    const hasMenu = navigator.share && matchMedia("(pointer: coarse)").matches;
    const menu = hasMenu
      ? navigator.share({ title: nameOfCard(card), url })
      : Promise.reject(new Error());
    await menu.catch(({ name }) => name === "AbortError" || copyOrShow(url, "link_copied", url));
  }

  box.addEventListener("focus", () => box.select());
  const buttons = [
    textButton("keep_card", () =>
      say(
        keep({ name: nameOfCard(card) || title, text: plainText(card) })
          ? "card_kept"
          : "card_not_kept",
      ),
    ),
    textButton("share_card", share),
    textButton("print_card", () => printCard(card, title)),
    textButton("copy_text", () => copyOrShow(plainText(card), "copied")),
    textButton("copy_markdown", () => copyOrShow(markdown(), "copied")),
  ];
  return element(
    "div",
    { class: "rp-generator__actions" },
    element("div", {}, ...buttons),
    status,
    box,
  );
}
