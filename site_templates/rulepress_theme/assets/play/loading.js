/** Fetches what the build wrote for this edition, each file when it is first needed. */

import { label } from "../labels.js";
import { isTranslation } from "../words.js";
import { learn } from "./lexicon.js";

/**
 * An input, a column or a field, as site/render/play.py describes it.
 * @typedef {{name: string, title: string, unit?: string, plural?: string, style?: string,
 *   forms?: Record<string, string>, worths?: import("../reader/amounts.js").Worths}} Slot
 * @typedef {{kind: string, low?: string, high?: string, choices?: string[], table?: string,
 *   record?: string, item?: Type}} Type
 * @typedef {Slot & {type: Type, start: any, isUnread?: boolean, isPart?: boolean, isSet?: boolean}} Input
 *   A record's field is a part of an input, and is left off the form if it is unread. Unless its
 *   `start` is set, an input starts at the row whose page this is.
 */
/**
 * A rule, a table or a record.
 * @typedef {object} Playable
 * @property {string} id
 * @property {string} title
 * @property {string} exported its name in the rules' module
 * @property {boolean} hasDice
 * @property {boolean} [hasOdds] whether a rule's form shows its chances
 * @property {Input[]} inputs
 * @property {{name: string, title: string, html: string, choose?: number}[]} [outcomes]
 * @property {string[]} [options] the HTML of each that an outcome may choose
 * @property {Record<"result" | "gives" | "lets", Record<string, Partial<Slot>>>} [amounts] the units
 *   of a rule's values, by name. Its result's name is empty
 * @property {import("./generator/generator.js").Card} [card] if the rule is a generator
 * @property {Slot[]} [columns]
 * @property {string[]} [eachColumn] what its button rolls for each column, as the module names it
 * @property {Input[]} [fields] of the record or the result, if an input takes one
 * @property {{key: any, name: string, page?: string}[]} [choices] what such an input may be: a row's
 *   key, or a value for each of `fields`
 * @property {{key: string, label: string, html: Record<string, string>}[]} [rows]
 * @typedef {Map<string, Playable>} Catalogue
 */

export const EDITION = new URL("../../", import.meta.url);

/** Load the runtime alone, so that plain dice never wait for a big book. */
export const loadRuntime = once((attempt) => import(`./runtime.js${attempt}`));

export const loadRules = once((attempt) => import(`./rules.js${attempt}`));

/** Load what rolls and describes the result. A page with nothing to roll does without. */
export const loadRolls = once((attempt) => import(`./rolls.js${attempt}`));

export const loadForm = once((attempt) => import(`./form.js${attempt}`));

export const loadOdds = once((attempt) => import(`./odds/panel.js${attempt}`));

/** @type {() => Promise<Catalogue>} */
export const loadCatalogue = once(async () => {
  const read = async (name) => (await fetch(new URL(name, import.meta.url))).json();
  const [described] = await Promise.all([read("catalogue.json"), isTranslation && read("lexicon.json").then(learn)]);
  return new Map(described.map((each) => [each.id, each]));
});

/**
 * Start loading what the reader may soon ask for. A failure is told only if they do.
 * @param {() => Promise<unknown>} load
 */
export function prefetch(load) {
  load().catch(() => {});
}

/**
 * Keep what loads, and try afresh after a failure.
 * @template T
 * @param {(attempt: string) => Promise<T>} load
 * @returns {() => Promise<T>}
 */
function once(load) {
  let loading;
  let failures = 0;
  // A browser remembers a failed import, but by its whole address.
  return () =>
    (loading ??= load(failures ? `#${failures}` : "").catch(() => {
      loading = undefined;
      failures += 1;
      throw new Error(label("not_loaded"));
    }));
}
