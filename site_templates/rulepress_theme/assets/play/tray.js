/** The log of recent rolls, at the foot of the screen. It also tells screen readers of each roll. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";
import { EDITION } from "./loading.js";

/** @typedef {{title: string, result: string, dice: string}} LoggedRoll */

const MOST_ENTRIES = 20;
const STORE = `rulepress-rolls:${new URL("../", EDITION).pathname}`; // one log for each book

export class Tray {
  /** @type {LoggedRoll[]} the newest first */
  #entries = stored() ?? [];
  /** @type {HTMLElement | undefined} */
  #opener;
  #voice = element("div", { class: "rp-voice", role: "status" });
  #list = element("ol", { class: "rp-log", tabindex: "0", "aria-label": label("recent_rolls") });
  #toggle = button("recent_rolls", () =>
    this.#setView(this.#tray.dataset.view === "all" ? "closed" : "all"),
  );
  #tray = element(
    "aside",
    { class: "rp-tray", "aria-label": label("recent_rolls") },
    element(
      "div",
      { class: "rp-tray__head" },
      this.#toggle,
      button("clear_rolls", () => this.#clear()),
      button("close", () => this.#close()),
    ),
    this.#list,
  );

  constructor() {
    document.body.append(this.#tray, this.#voice);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#close());
    this.#setView("closed");
  }

  /**
   * @param {LoggedRoll} entry
   * @param {string} [more] what else to read out
   */
  add(entry, more = "") {
    this.#keep([entry, ...(stored() ?? this.#entries)].slice(0, MOST_ENTRIES));
    this.#setView(this.#tray.dataset.view === "all" ? "all" : "closed");
    const headline = `${entry.title}: ${entry.result}`;
    const sentences = [headline, more.trim().replace(/\.$/, ""), entry.dice];
    this.announce(sentences.filter(Boolean).join(". "));
  }

  /** @param {HTMLElement} opener what was tapped, which the tray must not cover */
  showLatest(opener) {
    this.#opener = opener;
    if (this.#tray.dataset.view !== "all") this.#setView("latest");
    const covered = opener.getBoundingClientRect().bottom - this.#tray.getBoundingClientRect().top;
    const isBeside = opener.getBoundingClientRect().right < this.#tray.getBoundingClientRect().left;
    if (covered > 0 && !isBeside) window.scrollBy(0, covered + 8);
  }

  /** @param {string} message @param {HTMLElement} opener */
  showProblem(message, opener) {
    this.showLatest(opener);
    this.#tray.hidden = false;
    this.#list.replaceChildren(element("li", { class: "rp-problem" }, message));
    this.announce(message);
  }

  /** Have a screen reader say the words, even the same ones twice. @param {string} words */
  announce(words) {
    this.#voice.replaceChildren(element("p", {}, words));
  }

  /** @param {"closed" | "latest" | "all"} view */
  #setView(view) {
    this.#tray.dataset.view = view;
    this.#tray.hidden = !this.#entries.length;
    this.#toggle.ariaExpanded = String(view === "all");
    const shown = { closed: 0, latest: 1, all: MOST_ENTRIES }[view];
    this.#list.replaceChildren(...this.#entries.slice(0, shown).map(entryItem));
  }

  #close() {
    const hadFocus = this.#tray.contains(document.activeElement);
    this.#setView("closed");
    if (hadFocus) (this.#opener ?? this.#toggle).focus({ preventScroll: true });
  }

  #clear() {
    this.#keep([]);
    this.#close();
  }

  /** @param {LoggedRoll[]} entries */
  #keep(entries) {
    this.#entries = entries;
    try {
      localStorage.setItem(STORE, JSON.stringify(entries));
    } catch {
      // Without storage, the log lasts as long as the page.
    }
  }
}

/** @returns {LoggedRoll[] | null} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)).filter((entry) => entry.title);
  } catch {
    return null;
  }
}

/** @param {LoggedRoll} entry */
function entryItem({ title, result, dice }) {
  const [name, faces] = [element("span", {}, title), element("small", {}, dice)];
  return element("li", {}, name, " ", element("b", {}, result), " ", faces);
}

function button(name, act) {
  const made = element("button", { type: "button", "data-does": name }, label(name));
  made.addEventListener("click", act);
  return made;
}
