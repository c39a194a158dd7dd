/** Rolls plain dice, a rule, a table or a tap, and gives a result that is ready to be shown. */

import { formatNumber, label } from "../labels.js";
import { element } from "../reader/elements.js";
import { asNotation } from "./dice.js";
import { lookUp } from "./headings.js";
import { loadCatalogue, loadRules, loadRuntime } from "./loading.js";
import { record } from "./recording.js";
import { answerOf, cellOf, inputsText } from "./results.js";
import { lightRows } from "./rows.js";
import { namesFor, wordsAfter } from "./subject.js";
import { shownFaces, throwsText, working } from "./working.js";

/** @import { Result } from "./card.js" */
/** @import { TypedFace } from "./faces.js" */
/** @import { Step } from "./recording.js" */

const PICKING_WORDS = label("picking_words")
  .toLowerCase()
  .split(/\s*,\s*/)
  .filter(Boolean);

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

/**
 * Roll one of the buttons that taps.js makes in a text.
 * @param {HTMLElement} tapped
 * @param {string} what the words for what it rolls
 * @returns {Promise<Result>}
 */
export async function rollTapped(tapped, what) {
  const title = [...namesFor(tapped).filter((name) => name !== what), what].join(" › ");
  const { rule, given, dice, roll, entry, part } = tapped.dataset;
  if (rule) {
    const played = await play(rule, JSON.parse(given));
    return { ...played, title, inputs: entry || part ? played.inputs : "" }; // a phrase spells its own
  }
  const heading = tapped.closest("thead :is(th, td)");
  const own = heading?.closest(".rp-listing")?.querySelector("[data-opener=own_dice]");
  if (own && heading.matches(".rp-range")) return play(own.dataset.play, {});
  const thrown = { ...(await throwDice(dice)), title };
  if (heading) return { ...thrown, ...lookUp(heading, thrown.total) };
  if (roll !== undefined) return { ...thrown, inputs: dice };
  if (!picksAmong(tapped, thrown.steps)) return thrown;
  return {
    ...thrown,
    answer: [{ title: "", value: shownFaces(thrown.steps[0]) }],
    working: undefined,
  };
}

/**
 * Return whether the words go on to pick among these dice, so that their total would mislead.
 * @param {HTMLElement} tapped
 * @param {Step[]} steps
 */
function picksAmong(tapped, steps) {
  if (!/^\d+d\d+$/i.test(tapped.dataset.dice) || steps[0].faces.length < 2) return false;
  const words = wordsAfter(tapped)
    .toLowerCase()
    .split(/\P{L}+/u);
  return PICKING_WORDS.some((word) => words.includes(word));
}
