/** Keeps the chances under a rule's form in step with its inputs. */

import { label } from "../../labels.js";
import { element } from "../../reader/elements.js";
import { asJson } from "../values.js";
import { ask } from "./asking.js";
import { note, summaryView } from "./view.js";

/** @import { Form } from "../form.js" */

const PAUSE = 120; // in milliseconds, so that "25" is not first worked out as "2"

/** @param {Form} form @param {string} id its rule's */
export function addOdds(form, id) {
  const panel = element("div", { class: "rp-odds", role: "group", "aria-label": label("chances") });
  /** @type {string | undefined} The inputs that are shown, or are being worked out. */
  let current;
  let [turns, isUnfolded] = [0, false];

  async function update() {
    const given = form.element.matches(":invalid") ? null : form.given;
    const inputs = asJson(given);
    if (inputs === current) return;
    current = inputs;
    const turn = ++turns;
    isUnfolded = panel.querySelector("details")?.open ?? isUnfolded;
    // The old figures go at once, but their room is kept, so that the page does not jump.
    panel.style.minHeight = `${panel.offsetHeight}px`;
    panel.ariaBusy = given && "true";
    panel.replaceChildren(note(label(given ? "chances_working" : "chances_need_inputs")));
    if (!given) return;
    if (turn > 1) await new Promise((done) => setTimeout(done, PAUSE));
    const answer = await ask({ id, given }, () => turn === turns);
    if (!answer) return;
    if (answer.isLost) current = undefined;
    const reworded = (message) => form.reworded(message);
    const { summary, problem } = answer;
    panel.replaceChildren(...(summary ? summaryView(summary, reworded, isUnfolded) : [note(reworded(problem))]));
    panel.ariaBusy = null;
    panel.style.minHeight = "";
  }

  // A click may add an item to a list, or remove one.
  for (const type of ["input", "change", "click"]) form.element.addEventListener(type, update);
  form.element.append(panel);
  update();
}
