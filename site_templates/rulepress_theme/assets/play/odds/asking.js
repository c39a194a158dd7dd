/** Puts the questions of all the page's forms to one worker, one at a time. */

import { label } from "../../labels.js";

/** @import { Summary } from "./summary.js" */
/** @typedef {{summary?: Summary, problem?: string, isLost?: boolean}} Answer */

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Return the answer, or nothing if it has stopped being wanted.
 * @param {{id: string, given: Record<string, unknown>}} question
 * @param {() => boolean} isWanted
 * @returns {Promise<Answer | undefined>}
 */
export function ask(question, isWanted) {
  const lost = () => {
    worker?.terminate();
    worker = undefined; // so that the next question tries afresh
    return { problem: label("not_loaded"), isLost: true };
  };
  latest = latest.then(() => (isWanted() ? send(question).catch(lost) : undefined));
  return latest.then((answer) => (isWanted() ? answer : undefined));
}

/** @returns {Promise<Answer>} */
function send(question) {
  return new Promise((resolve, reject) => {
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage(question);
  });
}
