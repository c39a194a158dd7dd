/**
 * Rolls a generator with the dice that it has thrown before. Each part has dice of its own, so one
 * can be thrown again while the others stay, and whatever follows from it is worked out anew.
 */

import { asJson } from "../values.js";

/**
 * What a part has thrown, by the kind of die: its name, `pick`, or a table's id after `row:`.
 * @typedef {Record<string, Thrown[]>} Dice
 * @typedef {{face?: number, item?: string, size?: number, row?: string} | null} Thrown A pick knows
 *   its item, so that it stays when its list changes. A table has a `row` only if that was chosen.
 * @typedef {Record<string, Dice>} Memory by the part's key after a colon, so that none is `constructor`
 */
/**
 * One thing that came up, and that a reader may choose instead: a face, an item or a row.
 * @typedef {{kind: string, at: number, die?: any, face?: number, among?: any[], row?: any, taken?: string[]}} Choice
 *   `taken` has the keys of the rows that a draw already holds.
 * @typedef {{faces: number[], rows: [number, string][]}} Script Every face in order, and each row
 *   that was chosen, by its place among all the rows that came up.
 * @typedef {{filling: any[], values: Map<string, any>, choices: Map<string, Choice[]>,
 *   memory: Memory, script: Script}} Roll
 */

const PICK = "pick";
const MOST_CHOICES = 40; // that one part offers

/**
 * @param {any} rt
 * @param {Function} compiled the generator's function
 * @param {Record<string, unknown>} given
 * @param {Memory} earlier
 * @param {Script} [followed] to follow in place of chance. It is an error if it does not fit.
 * @returns {Roll}
 */
export function rollParts(rt, compiled, given, earlier, followed) {
  const memory = structuredClone(earlier); // with spare dice, which another input may need again
  const [values, choices, countsOf] = [new Map(Object.entries(given)), new Map(), new Map()];
  const script = { faces: [], rows: [] };
  const scripted = followed && new rt.Rolls(followed.faces);
  const scriptedRows = new Map(followed?.rows);
  let avoided = {};
  let counts = new Map(); // how many dice of each kind the part has thrown
  let [part, rowsSoFar, lastThrow, facesInThrow] = ["", 0, 0, 0];

  /** Return the place of the part's next die of this kind, and its list of such dice. */
  function next(kind) {
    const at = counts.get(kind) ?? 0;
    counts.set(kind, at + 1);
    return [at, ((memory[`:${part}`] ??= {})[kind] ??= [])];
  }

  /** Drop a draw's repeat, which would otherwise stand as soon as an earlier row changed. */
  function forgetSince(before) {
    for (const [kind, count] of counts) {
      memory[`:${part}`][kind].fill(null, before.get(kind) ?? 0, count);
      counts.set(kind, before.get(kind) ?? 0);
    }
  }

  class RememberingRoller extends rt.Roller {
    enter(key) {
      [part, lastThrow] = [key, 0];
      if (!choices.has(key)) choices.set(key, []);
      counts = countsOf.get(key) ?? new Map();
      countsOf.set(key, counts);
    }

    face(die) {
      const kind = die.among ? PICK : die.name;
      const [at, thrown] = next(kind);
      const byChance = super.face(die); // which also counts towards the limit
      const face = scripted?.face(die) ?? keptFace(thrown[at], die, rt) ?? byChance;
      thrown[at] = die.among
        ? { face, item: nameOf(die.among[face - 1], rt), size: die.size }
        : { face };
      script.faces.push(face);
      facesInThrow += 1;
      // The items left in a draw change, so they are copied, but only for as many as are offered.
      const own = choices.get(part);
      if (own.length < MOST_CHOICES)
        own.push({ kind, at, die, face, among: die.among && [...die.among] });
      return face;
    }

    avoid(table, keys) {
      avoided = { table, keys, counts: new Map(counts), offered: choices.get(part).length };
    }

    rowFor(row) {
      const table = rt.Row.tableOf(row);
      const kind = `row:${table.name}`;
      const [at, thrown] = next(kind);
      const chosen = followed ? scriptedRows.get(rowsSoFar) : thrown[at]?.row;
      thrown[at] = chosen === undefined ? null : { row: chosen };
      if (chosen !== undefined) script.rows.push([rowsSoFar, chosen]);
      rowsSoFar += 1;
      const stands = chosen === undefined ? row : table.get(chosen);
      const own = choices.get(part);
      const isDrawn = avoided.table === table;
      // The row stands for the dice that found it.
      if (isDrawn) own.length = avoided.offered;
      else if (own.length < MOST_CHOICES) own.length -= Math.min(lastThrow, own.length);
      const taken = isDrawn ? [...avoided.keys] : [];
      if (taken.includes(rt.key(stands))) forgetSince(avoided.counts);
      else if (own.length < MOST_CHOICES) own.push({ kind, at, row: stands, taken });
      if (isDrawn) avoided = {};
      lastThrow = 0;
      return stands;
    }

    note(subject, value) {
      if (subject instanceof rt.Term)
        [lastThrow, facesInThrow] = [subject.die.among ? 0 : facesInThrow, 0];
      else if (Array.isArray(subject) && subject[1] === part) values.set(part, value);
    }
  }

  const [result, filling] = compiled(given, new RememberingRoller());
  if (scripted?.unused.length) throw new rt.RuleError("some dice were left over");
  values.set("result.", result);
  for (const key of choices.keys()) {
    if (/^result\../.test(key)) values.set(key, result[key.slice("result.".length)]);
  }
  if (result?.outcome) values.set("result.outcome", result.outcome);
  return { filling, values, choices, memory, script };
}

/** Return the memory without the dice of these parts. @param {Memory} memory @param {string[]} keys */
export function without(memory, keys) {
  return Object.fromEntries(Object.entries(memory).filter(([key]) => !keys.includes(key.slice(1))));
}

/**
 * Return the memory with a face or a row's key in place of what came up.
 * @param {Memory} memory @param {string} part @param {Choice} choice @param {number | string} chosen
 */
export function withChoice(memory, part, { kind, at, row }, chosen) {
  const changed = structuredClone(memory);
  changed[`:${part}`][kind][at] = row ? { row: chosen } : { face: chosen };
  return changed;
}

/** Return the face that gives what this die gave before, if it still can. @param {Thrown} thrown */
function keptFace(thrown, die, rt) {
  if (!thrown) return undefined;
  const { face, item, size } = thrown;
  if (item === undefined) return die.has(face) ? face : undefined;
  const isSame = (each) => each !== undefined && nameOf(each, rt) === item;
  if (isSame(die.among[face - 1])) return face;
  return die.among.findIndex(isSame) + 1 || (size === die.size ? face : undefined);
}

/** Return a text that tells an item from the others in its list. */
export function nameOf(item, rt) {
  return item instanceof rt.Row ? rt.key(item) : asJson(item);
}
