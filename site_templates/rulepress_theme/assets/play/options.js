/** The options of a move, of which an outcome lets the reader tick so many. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";
import { fromBuiltHtml } from "./values.js";

/**
 * Return a box for each option. Once `count` are ticked, the others wait until one is cleared.
 * @param {string[]} options their HTML
 * @param {number} count
 */
export function optionsToTick(options, count) {
  const boxes = options.map(() => element("input", { type: "checkbox" }));
  const lines = options.map((html, at) =>
    element("label", {}, boxes[at], element("span", {}, fromBuiltHtml(html))),
  );
  const legend = element("legend", {}, label("choose", { count }));
  const group = element("fieldset", { class: "rp-choose" }, legend, ...lines);
  group.addEventListener("change", () => {
    const isFull = boxes.filter((box) => box.checked).length >= count;
    for (const box of boxes) box.disabled = isFull && !box.checked;
  });
  return group;
}
