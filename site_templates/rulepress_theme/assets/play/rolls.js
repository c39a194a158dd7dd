/** Rolls plain dice, a rule or a table, and gives a result that is ready to be shown. */

import { formatNumber, label } from "../labels.js";
import { element } from "../reader/elements.js";
import { asNotation } from "./dice.js";
import { loadCatalogue, loadRules, loadRuntime } from "./loading.js";
import { record } from "./recording.js";
import { answerOf, cellOf, inputsText } from "./results.js";
import { lightRows } from "./rows.js";
import { throwsText, working } from "./working.js";

/** @import { Result } from "./card.js" */
/** @import { TypedFace } from "./faces.js" */
/** @import { Step } from "./recording.js" */

/**
 * @param {string} typed dice such as `2d6 + 1`
 * @returns {Promise<Result & {total: number, steps: Step[]}>}
 */
export async function throwDice(typed) {
  const { rt } = await loadRuntime();
  const { value: total, steps } = record(rt, (rng) => rt.roll(asNotation(typed), rng));
  const answer = [{ title: "", value: [formatNumber(total)] }];
  return { title: typed, answer, working: working(steps), dice: throwsText(steps), total, steps };
}

/**
 * Roll a rule or a table, and light the rows that came up.
 * @param {string} id
 * @param {Record<string, unknown>} given
 * @param {TypedFace[]} own
 * @param {boolean} mayRollMore whether to roll the dice that the reader has not
 * @returns {Promise<Result>}
 */
export async function play(id, given, own = [], mayRollMore = true) {
  const [{ rt, ...rules }, catalogue] = await Promise.all([loadRules(), loadCatalogue()]);
  const playable = catalogue.get(id);
  const compiled = rules[playable.exported];
  const once = (rng) => (compiled.roll ?? compiled)(given, rng);
  const run = playable.eachColumn ? forEachColumn(playable, rules, given) : once;
  const { value, steps, unused } = record(rt, run, own, mayRollMore);
  lightRows(steps);
  const { notes = [], ...answer } = playable.eachColumn
    ? { answer: value.map((row, at) => cellOf(playable, row, playable.columns[at], catalogue, rt)) }
    : answerOf(playable, value, catalogue, rt);
  // A table's own row is the result, unless it sent the reader to others.
  const isSingle = playable.eachColumn || steps.filter((step) => step.table === id).length === 1;
  const shown = steps.filter((step) => !(isSingle && step.table === id));
  const spare = element("p", {}, label("unused_dice", { faces: unused.join(", ") }));
  return {
    ...answer,
    title: playable.title,
    inputs: inputsText(playable, given, catalogue),
    notes: unused.length ? [...notes, spare] : notes,
    working: shown.length ? working(shown, id, catalogue) : undefined,
    dice: throwsText(steps),
  };
}

/** Return a roll that gives a row for each of the table's columns, and notes which it was for. */
function forEachColumn({ id, eachColumn }, rules, given) {
  return (rng, steps) =>
    eachColumn.map((exported, column) => {
      const [start, table] = [steps.length, rules[exported]];
      const row = table.roll(given, rng);
      const own = steps.slice(start).filter((step) => step.table === table.name);
      for (const step of own) Object.assign(step, { table: id, column });
      return row;
    });
}
