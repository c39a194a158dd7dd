/** A generator's inputs, which stand above its card and take effect as soon as they change. */

import { element } from "../../reader/elements.js";
import { labelledField } from "../fields.js";
import { asJson } from "../values.js";
import { partButtons } from "./parts.js";

/** @import { Catalogue, Playable } from "../loading.js" */
/** @import { State } from "./state.js" */

export class Inputs {
  #playable;
  #catalogue;
  #lines;
  /** @type {Record<string, unknown>} as the controls stand, which the rule may have refused */
  given = {};

  /** @param {Playable} playable @param {Catalogue} catalogue @param {() => void} onChange */
  constructor(playable, catalogue, onChange) {
    this.#playable = playable;
    this.#catalogue = catalogue;
    this.#lines = playable.inputs.map((input) => {
      const line = { input, field: element("div"), buttons: element("span") };
      const read = () => {
        if (this.element.reportValidity() && asJson(line.read()) !== asJson(this.given[input.name])) {
          this.given = { ...this.given, [input.name]: line.read() };
          onChange();
        }
      };
      line.field.addEventListener("change", read);
      line.field.addEventListener("click", (event) => event.target.matches("button") && read()); // a list's
      this.#fill(line, input.start, false);
      this.given[input.name] = line.read();
      return line;
    });
    const lines = this.#lines.map(({ field, buttons }) =>
      element("div", { class: "rp-part" }, field, buttons),
    );
    this.element = element(
      "form",
      { class: "rp-form rp-generator__inputs", "aria-label": playable.title },
      ...lines,
    );
    this.element.hidden = !lines.length;
    this.element.addEventListener("submit", (event) => event.preventDefault());
  }

  /** Show a state's inputs. Only a control that differs is made anew, so typing goes on. @param {State} state */
  show(state, change) {
    for (const line of this.#lines) {
      const { name } = line.input;
      if (asJson(state.given[name]) !== asJson(this.given[name]))
        this.#fill(line, JSON.parse(asJson(state.given[name])), true);
      line.buttons.replaceChildren(
        ...(state.roll ? partButtons(state.parts.get(name), state, change, "inputs") : []),
      );
    }
    this.given = state.given;
  }

  #fill(line, start, isSet) {
    const { control, read } = labelledField({ ...line.input, start, isSet }, this.#catalogue);
    line.field.replaceChildren(control);
    line.read = read;
  }
}
