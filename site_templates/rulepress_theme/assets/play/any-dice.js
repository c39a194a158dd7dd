/** The small form, on every page, that rolls any dice that the reader types or picks. */

import { label } from "../labels.js";
import { button, element } from "../reader/elements.js";
import { loadRolls, loadRuntime } from "./loading.js";

const USUAL_DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"];

/** @param {import("./tray.js").Tray} tray */
export function anyDiceForm(tray) {
  const box = element("input", {
    "aria-label": label("any_dice"),
    placeholder: "2d6+3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    required: "",
  });
  const problem = element("p", { class: "rp-problem" });
  const submit = element("button", { class: "rp-button rp-button--main" }, label("roll"));
  const usual = USUAL_DICE.map((dice) =>
    button({ "aria-label": label("roll_this", { what: dice }) }, () => roll(dice), dice),
  );
  const form = element(
    "form",
    { class: "rp-roller" },
    element("div", { class: "rp-roller__usual" }, ...usual),
    element("div", { class: "rp-roller__typed" }, box, submit),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    roll(box.value.trim());
  });

  /** @param {string} dice */
  async function roll(dice) {
    problem.remove();
    try {
      const [{ throwDice }] = await Promise.all([loadRolls(), loadRuntime()]);
      tray.add(await throwDice(dice).catch((error) => Promise.reject(explained(error))));
    } catch ({ message }) {
      problem.textContent = message;
      form.prepend(problem);
      tray.announce(message);
    }
  }

  return form;
}

/** @param {Error} error of the runtime, which speaks English and to programmers */
function explained({ message }) {
  return new Error(
    message.endsWith("is not dice") ? label("not_dice") : message.replaceAll("`", ""),
  );
}
