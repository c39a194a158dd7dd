/** Works out a rule's chances away from the page, which therefore never waits for them. */

import { loadCatalogue } from "../loading.js";
import * as rules from "../rules.js";
import { enumerate, sample } from "./counting.js";
import { summarise } from "./summary.js";
import { Tally } from "./tally.js";

self.addEventListener("message", ({ data: { id, given } }) =>
  oddsOf(id, given).then(
    (summary) => self.postMessage({ summary }),
    (error) => self.postMessage({ problem: error.message }),
  ),
);

/** @param {string} id @param {Record<string, unknown>} given */
async function oddsOf(id, given) {
  const catalogue = await loadCatalogue();
  const rule = catalogue.get(id);
  const run = (rng) => rules[rule.exported](given, rng);
  let [tally, samples] = [new Tally(catalogue), 0];
  if (!enumerate(run, tally)) samples = sample(run, (tally = new Tally(catalogue)));
  // The inputs are refused, or are such that no roll can be worked out.
  if (!tally.weight && tally.failure) throw new Error(tally.failure.message);
  return summarise(tally, samples, rule, catalogue);
}
