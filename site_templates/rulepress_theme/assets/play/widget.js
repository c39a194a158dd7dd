/** The controls of one rule or table: its buttons, its form and its last result. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";
import { markDice } from "./dice.js";
import { Form } from "./form.js";
import { loadCatalogue, loadRules } from "./loading.js";
import { DieNeeded, record } from "./recording.js";
import { resultOf } from "./results.js";
import { lightRows } from "./rows.js";
import { throwsText, working } from "./working.js";

/** @import { Tray } from "./tray.js" */

/**
 * Fill one of the places that book/play.html leaves.
 * @param {HTMLElement} place
 * @param {Tray} tray
 */
export function addWidget(place, tray) {
  place.append(...new Widget(place.dataset, tray).parts);
}

class Widget {
  #id;
  #tray;
  #toggle;
  #panel = element("div", { class: "rp-play__panel", hidden: "" });
  #output = element("div", { class: "rp-result" });
  /** @type {Form | undefined} */
  #form;

  /**
   * @param {DOMStringMap} data `opener` names the label of the button that opens the form
   * @param {Tray} tray
   */
  constructor({ play: id, title, opener }, tray) {
    this.#id = id;
    this.#tray = tray;
    this.#toggle = button(opener, title, () => this.#toggleForm());
    this.#toggle.ariaExpanded = "false";
    // A table without inputs rolls in one tap, and has a form only for the reader's own dice.
    const quick = opener === "own_dice" ? [button("roll", title, () => this.#roll({}, []))] : [];
    quick[0]?.classList.add("rp-button--main");
    const head = element("div", { class: "rp-play__head" }, ...quick, this.#toggle);
    this.parts = [head, this.#panel, this.#output];
  }

  async #toggleForm() {
    await this.#reporting(async () => {
      const catalogue = await loadCatalogue();
      this.#form ??= this.#makeForm(catalogue);
      this.#panel.hidden = !this.#panel.hidden;
      this.#toggle.ariaExpanded = String(!this.#panel.hidden);
      this.#output.replaceChildren();
    });
  }

  #makeForm(catalogue) {
    const form = new Form(catalogue.get(this.#id), catalogue);
    form.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(false);
    });
    this.#panel.append(form.element);
    return form;
  }

  /** @param {boolean} mayRollMore whether to roll the dice that the reader has not */
  #submit(mayRollMore) {
    return this.#reporting(() => this.#roll(this.#form.given, this.#form.ownFaces, mayRollMore));
  }

  #roll(given, own, mayRollMore = false) {
    return this.#reporting(async () => {
      const [rules, catalogue] = await Promise.all([loadRules(), loadCatalogue()]);
      const playable = catalogue.get(this.#id);
      const compiled = rules[playable.exported];
      const run = (rng) => (compiled.roll ?? compiled)(given, rng);
      const roll = record(rules.rt, run, own, mayRollMore || !own.length);
      lightRows(roll.steps);
      this.#show(playable, roll, resultOf(playable, roll.value, catalogue, rules.rt), catalogue);
    });
  }

  #show({ id, title }, { steps, unused }, { parts, summary }, catalogue) {
    // A table's own row is the result, unless it sent the reader to others.
    const isSingle = steps.filter((step) => step.table === id).length === 1;
    const shown = steps.filter((step) => !(isSingle && step.table === id));
    const spare = unused.length
      ? element("p", {}, label("unused_dice", { faces: unused.join(", ") }))
      : "";
    const card = element("div", { class: "rp-result__card" }, ...parts, spare);
    if (shown.length) card.prepend(working(shown, id, catalogue));
    this.#output.replaceChildren(card);
    markDice(card);
    card.scrollIntoView({ block: "nearest" });
    const text = card.querySelector(".rp-result__text")?.textContent;
    this.#tray.add({ title, result: summary, dice: throwsText(steps) }, text);
  }

  /** Run `work`, and show whatever stops it. */
  async #reporting(work) {
    this.#output.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      const message = this.#form?.reworded(error.message) ?? error.message;
      const problem = element("p", { class: "rp-problem" }, message);
      this.#output.replaceChildren(problem);
      this.#tray.announce(message);
      if (error instanceof DieNeeded) this.#offerToFinish(problem);
    } finally {
      this.#output.ariaBusy = null;
    }
  }

  /** @param {HTMLElement} problem */
  #offerToFinish(problem) {
    const finish = element("button", { type: "button", class: "rp-link" }, label("roll_rest"));
    finish.addEventListener("click", () => {
      this.#panel.querySelector(".rp-button--main").focus(); // since this button is about to go
      this.#submit(true);
    });
    problem.classList.add("rp-problem--mild");
    problem.append(" ", finish);
    this.#form.askForDie();
  }
}

/** Return a button whose name includes the title, which tells it from the others on the page. */
function button(name, title, act) {
  const made = element("button", { type: "button", class: "rp-button" }, label(name));
  made.setAttribute("aria-label", `${label(name)}: ${title}`);
  made.addEventListener("click", act);
  return made;
}
