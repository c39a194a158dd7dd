/** The form for any dice and the log, at the foot of the screen. It also announces each roll. */

import { label } from "../labels.js";
import { button, element } from "../reader/elements.js";
import { anyDiceForm } from "./any-dice.js";
import { summaryOf } from "./card.js";
import { loadRolls, prefetch } from "./loading.js";
import { Log } from "./log.js";

/** @import { LoggedRoll } from "./log.js" */

export class Tray {
  #log = new Log();
  #voice = element("div", { class: "rp-voice", role: "status" });
  #list = element("ol", { class: "rp-log", tabindex: "0", "aria-label": label("recent_rolls") });
  #toggle = trayButton("dice_and_rolls", () => this.#show(!this.#isOpen));
  #copy = trayButton("copy_rolls", () => this.#copyRolls());
  #clear = trayButton("clear_rolls", () => this.#change(() => this.#log.clear(), this.#undo));
  #undo = trayButton("undo_clear", () => this.#change(() => this.#log.undoClear(), this.#clear));
  #head = element(
    "div",
    { class: "rp-tray__head" },
    element("b", {}, label("recent_rolls")),
    this.#undo,
    this.#copy,
    this.#clear,
  );
  #panel = element("div", { class: "rp-tray__panel" }, this.#head, this.#list, anyDiceForm(this));
  #tray = element(
    "aside",
    { class: "rp-tray", "aria-label": label("dice_and_rolls") },
    this.#toggle,
    this.#panel,
  );

  constructor() {
    this.#toggle.title = this.#toggle.textContent;
    this.#toggle.setAttribute("aria-label", this.#toggle.title);
    this.#toggle.replaceChildren();
    document.body.append(this.#tray, this.#voice);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#show(false));
    this.#show(false);
  }

  /** Log a result, and have a screen reader say it. @param {import("./card.js").Result} result */
  add(result) {
    const { title, inputs, dice, text } = result;
    const summary = summaryOf(result);
    this.#log.add({ title, result: summary, inputs, dice });
    this.#show(this.#isOpen);
    const sentences = [`${title}: ${summary}`, text?.textContent.trim().replace(/\.$/, ""), dice];
    this.announce(sentences.filter(Boolean).join(". "));
  }

  /** Have a screen reader say the words, even the same ones twice. @param {string} words */
  announce(words) {
    this.#voice.replaceChildren(element("p", {}, words));
  }

  get #isOpen() {
    return !this.#panel.hidden;
  }

  /** @param {boolean} isOpen */
  #show(isOpen) {
    if (isOpen) prefetch(loadRolls);
    if (!isOpen && this.#panel.contains(document.activeElement)) this.#toggle.focus();
    const rolls = this.#log.rolls.slice(0, isOpen ? undefined : 1);
    this.#panel.hidden = !isOpen;
    this.#tray.dataset.view = isOpen ? "all" : "closed";
    this.#toggle.setAttribute("aria-expanded", String(isOpen));
    this.#list.replaceChildren(...rolls.map(logItem));
    this.#list.scrollTop = 0;
    this.#list.hidden = this.#copy.hidden = this.#clear.hidden = !rolls.length;
    this.#undo.hidden = !this.#log.hasCleared;
    this.#head.hidden = this.#list.hidden && this.#undo.hidden;
    this.#copy.textContent = label("copy_rolls");
  }

  /**
   * @param {() => void} edit
   * @param {HTMLElement} next the button that takes the place of the one that was pressed
   */
  #change(edit, next) {
    edit();
    this.#show(true);
    next.focus();
  }

  async #copyRolls() {
    const text = [...this.#log.rolls].reverse().map(logLine).join("\n");
    try {
      await navigator.clipboard.writeText(text);
      this.#copy.textContent = label("copied");
      this.announce(label("copied"));
    } catch {
      // A page that is not served securely has no clipboard, but the reader can copy a selection.
      getSelection().selectAllChildren(this.#list);
      this.announce(label("not_copied"));
      this.#head.firstChild.textContent = label("not_copied");
    }
  }
}

/** @param {LoggedRoll} roll */
function logItem({ title, result, inputs, dice, time }) {
  const [name, how] = [element("span", {}, title), [inputs, dice].filter(Boolean).join(" · ")];
  const when = element("time", {}, timeOf(time));
  return element(
    "li",
    {},
    when,
    " ",
    name,
    " ",
    element("b", {}, result),
    " ",
    element("small", {}, how),
  );
}

/** Return a roll as `20:15 Wolf › Bite: 17 (d20+4 · d20: 13)`. @param {LoggedRoll} roll */
function logLine({ title, result, inputs, dice, time }) {
  const how = [inputs, dice].filter(Boolean).join(" · ");
  return `${timeOf(time)} ${title}: ${result}${how && ` (${how})`}`.trim();
}

/** @param {number} [time] which a roll from an earlier Rulepress lacks */
function timeOf(time) {
  return time ? clock.format(time) : "";
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

function trayButton(name, act) {
  return button({ "data-does": name }, act, label(name));
}
