// What a rule throws, and the limits that keep any roll short.

export const MAX_DICE = 10_000;
export const MAX_SIDES = 1_000_000;
export const MAX_LIST = 100_000;
export const MAX_TEXT = 100_000;
export const MAX_NUMBER_DIGITS = 1_000;
export const MAX_TRIES = 10_000; // for a row that stands
export const MAX_WORK = 1_000_000; // about one step for each item of a list that a roll goes through
export const MAX_STEPS = 200_000; // dice and nested calls in one roll

/** A bad input, a bad scripted roll, or a rule that cannot be worked out. */
export class RuleError extends Error {
  name = "RuleError";
}

/** A limit as a message spells it. @param {number} limit */
export function spelt(limit) {
  return limit.toLocaleString("en");
}
