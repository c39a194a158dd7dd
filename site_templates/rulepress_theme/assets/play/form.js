/** The form that a rule or a table makes from its inputs. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";
import { labelledField, withTitles } from "./fields.js";
import { readFaces } from "./faces.js";

/** @import { Catalogue, Playable } from "./loading.js" */

export class Form {
  #fields;
  #ownDice;

  /**
   * @param {Playable} playable
   * @param {Catalogue} catalogue
   */
  constructor({ title, inputs, hasDice }, catalogue) {
    this.#fields = inputs.map((input) => ({ ...input, ...labelledField(input, catalogue) }));
    this.#ownDice = element("input", { autocomplete: "off", enterkeyhint: "go" });
    const hint = element("small", {}, label("own_dice_hint"));
    const about = element("span", {}, label("own_dice"), " ", hint);
    const own = element("label", { class: "rp-field rp-field--own" }, about, this.#ownDice);
    const action = label(hasDice ? "roll" : "work_out");
    const submit = element("button", { class: "rp-button rp-button--main" }, action);
    this.element = element(
      "form",
      { class: "rp-form", "aria-label": title },
      element("div", { class: "rp-fields" }, ...this.#fields.map(({ control }) => control)),
      element("div", { class: "rp-form__end" }, hasDice ? own : "", submit),
    );
  }

  /** Return the inputs by name. */
  get given() {
    return Object.fromEntries(this.#fields.map(({ name, read }) => [name, read()]));
  }

  /** Return the faces that were rolled at the table. */
  get ownFaces() {
    return readFaces(this.#ownDice.value);
  }

  /** Empty the box of faces once they are used, so that the next roll is a new one. */
  forgetOwnDice() {
    this.#ownDice.value = "";
  }

  /** Put the reader where the next die is typed. */
  askForDie() {
    this.#ownDice.value = `${this.#ownDice.value.replace(/[\s,]+$/, "")}, `;
    this.#ownDice.focus();
  }

  /**
   * Return a rule's message, with the titles that this form shows in place of its names.
   * @param {string} message
   */
  reworded(message) {
    return withTitles(message, this.#fields);
  }
}
