/** The controls of one rule or table: its buttons, its form and its last result. */

import { label } from "../labels.js";
import { button, element } from "../reader/elements.js";
import { problemNote, resultCard } from "./card.js";
import { loadCatalogue, loadForm, loadOdds, loadRolls, prefetch } from "./loading.js";
import { DieNeeded } from "./recording.js";
import { markTaps } from "./taps.js";

/** @import { Form } from "./form.js" */
/** @import { Tray } from "./tray.js" */

/**
 * Fill one of the places that book/play.html leaves.
 * @param {HTMLElement} place
 * @param {Tray} tray
 */
export function addWidget(place, tray) {
  place.replaceChildren(...new Widget(place.dataset, tray).parts);
  prefetch(loadForm);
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
    this.#toggle = titledButton(opener, title, () => this.#toggleForm());
    this.#toggle.ariaExpanded = "false";
    // A table without inputs rolls in one tap, and has a form only for the reader's own dice.
    const rollButtons = opener === "own_dice" ? [titledButton("roll", title, () => this.#roll({}, []))] : [];
    rollButtons[0]?.classList.add("rp-button--main");
    const head = element("div", { class: "rp-play__head" }, ...rollButtons, this.#toggle);
    this.parts = [head, this.#panel, this.#output];
  }

  async #toggleForm() {
    await this.#reporting(async () => {
      const [{ Form }, catalogue] = await Promise.all([loadForm(), loadCatalogue()]);
      this.#form ??= this.#makeForm(Form, catalogue);
      this.#panel.hidden = !this.#panel.hidden;
      this.#toggle.ariaExpanded = String(!this.#panel.hidden);
      this.#output.replaceChildren();
    });
  }

  #makeForm(Form, catalogue) {
    const playable = catalogue.get(this.#id);
    const form = new Form(playable, catalogue);
    // The form still rolls if its chances cannot be loaded.
    if (playable.hasOdds) loadOdds().then(({ addOdds }) => addOdds(form, this.#id), console.warn);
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
      const { play } = await loadRolls();
      const result = await play(this.#id, given, own, mayRollMore || !own.length);
      const card = resultCard(result);
      this.#form?.forgetOwnDice();
      this.#output.replaceChildren(card);
      markTaps(card, true);
      card.scrollIntoView({ block: "nearest" });
      this.#tray.add(result);
    });
  }

  /** Run `work`, and show whatever stops it. */
  async #reporting(work) {
    this.#output.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      const message = this.#form?.reworded(error.message) ?? error.message;
      const problem = problemNote(message);
      this.#output.replaceChildren(problem);
      this.#tray.announce(message);
      if (error instanceof DieNeeded) this.#offerToFinish(problem);
    } finally {
      this.#output.ariaBusy = null;
    }
  }

  /** @param {HTMLElement} problem */
  #offerToFinish(problem) {
    const finish = () => {
      this.#panel.querySelector(".rp-button--main").focus(); // since this button is about to go
      this.#submit(true);
    };
    problem.classList.add("rp-problem--mild");
    problem.append(" ", button({ class: "rp-link" }, finish, label("roll_rest")));
    this.#form.askForDie();
  }
}

/** Return a button whose name includes the title, which tells it from the others on the page. */
export function titledButton(name, title, act) {
  return button({ class: "rp-button", "aria-label": `${label(name)}: ${title}` }, act, label(name));
}
