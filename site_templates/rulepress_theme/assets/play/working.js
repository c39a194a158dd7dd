/** Shows how a roll came out as it did: the dice, the rows and the named steps, in order. */

import { formatNumber, label } from "../labels.js";
import { element } from "../reader/elements.js";
import { fromMarkdown, show, titleOf } from "./values.js";

/** @import { Catalogue } from "./loading.js" */
/** @import { Step, Throw } from "./recording.js" */

const MOST_STEPS = 40;
const MOST_FACES = 30;

/**
 * @param {Step[]} steps
 * @param {string} [id] of what was rolled
 * @param {Catalogue} [catalogue] which plain dice do without
 */
export function working(steps, id, catalogue) {
  const items = steps
    .slice(0, MOST_STEPS)
    .map((step) => element("li", {}, ...stepParts(step, id, catalogue)));
  if (steps.length > MOST_STEPS) items.push(element("li", {}, "…"));
  return element("ol", { class: "rp-working", "aria-label": label("working") }, ...items);
}

/**
 * Return the dice alone, as text: `4d6kh3: 5, 3, (1), 4`.
 * @param {Step[]} steps
 */
export function throwsText(steps) {
  const faceText = ({ face, isKept }) => (isKept ? face : `(${face})`);
  const throws = steps.filter((step) => step.faces?.length).slice(0, MOST_STEPS);
  return throws
    .map((step) => `${step.dice}: ${facesOf(step).map(faceText).join(", ")}`)
    .join(" · ");
}

function stepParts(step, id, catalogue) {
  if ("faces" in step) return throwParts(step);
  const [title, value] =
    "table" in step
      ? [catalogue.get(step.table).title, step.row]
      : [titleOf(step.name), step.value];
  // Another rule's names may be the same as this one's.
  const owner = step.rule && step.rule !== id ? `${catalogue.get(step.rule).title} › ` : "";
  const format = catalogue?.get(step.rule)?.amounts?.lets[step.name];
  return [`${owner}${title} `, element("b", {}, ...fromMarkdown(show(value, catalogue, format)))];
}

/**
 * Return a throw's faces, each after a space.
 * @param {Throw} step
 */
export function shownFaces(step) {
  return facesOf(step).flatMap(({ face, isKept }) => [
    " ",
    element(isKept ? "b" : "del", { class: "rp-die" }, String(face)),
  ]);
}

/** @param {Throw} step */
function throwParts(step) {
  const total = step.faces.length === 1 ? [] : [" = ", element("b", {}, formatNumber(step.total))];
  return [String(step.dice), ...shownFaces(step), ...total];
}

/**
 * Return each face as it fell, and whether it counts: a dropped or rerolled one does not.
 * @param {Throw} step
 */
function facesOf({ dice, faces, kept }) {
  const left = [...kept];
  const take = (face) => left.includes(face) && left.splice(left.indexOf(face), 1).length > 0;
  // From the last, since a reroll may show the face that it replaced.
  const marked = [...faces]
    .reverse()
    .map((face) => ({ face, isKept: dice.die.digits > 0 || take(face) }));
  const more = faces.length > MOST_FACES ? [{ face: "…", isKept: true }] : [];
  return [...marked.reverse().slice(0, MOST_FACES), ...more];
}
