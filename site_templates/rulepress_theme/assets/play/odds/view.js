/** A rule's chances as a reader sees them. */

import { formatNumber, label } from "../../labels.js";
import { element } from "../../reader/elements.js";
import { fromMarkdown } from "../values.js";

/** @import { Summary } from "./summary.js" */

const MOST_UNFOLDED = 6; // more lines would push a roll's result off a phone's screen
const NUDGE = 1e-9; // a sum of chances may fall this far short of the half or the whole that it is

/**
 * Return the nodes that show a summary.
 * @param {Summary} summary
 * @param {(message: string) => string} reworded
 * @param {boolean} isUnfolded whether the reader has opened the last long list
 * @returns {HTMLElement[]}
 */
export function summaryView(summary, reworded, isUnfolded) {
  const { lines, figures, failure, samples } = summary;
  if (!lines.length && !figures.length && !failure) return [];
  const how = samples ? label("chances_sampled", { count: formatNumber(samples) }) : label("chances_exact");
  const parts = [element("p", { class: "rp-odds__head" }, element("b", {}, label("chances")), " ", element("small", {}, how))];
  if (lines.length > MOST_UNFOLDED) {
    const opener = element("summary", {}, label("chances_each"));
    parts.push(element("details", isUnfolded ? { open: "" } : {}, opener, tableOf(summary)));
  } else if (lines.length) {
    parts.push(tableOf(summary));
  }
  if (figures.length) {
    const pairs = figures.flatMap(({ title, mean, chance }) => {
      const name = mean === undefined ? title : label(title ? "chances_mean_of" : "chances_mean", { title });
      const figure = mean === undefined ? percent(chance, summary) : (samples ? "≈" : "") + mean;
      return [element("span", {}, `${name} `, element("b", {}, figure)), " "];
    });
    parts.splice(figures[0].title ? parts.length : 1, 0, element("p", { class: "rp-odds__figures" }, ...pairs));
  }
  if (failure) {
    const blanks = { share: percent(failure.chance, summary), reason: reworded(failure.message) };
    parts.push(note(label("chances_failure", blanks)));
  }
  return parts;
}

/** @param {string} words */
export function note(words) {
  return element("p", { class: "rp-odds__note" }, words);
}

/** @param {Summary} summary */
function tableOf(summary) {
  const areNumbers = summary.lines[0].atLeast !== undefined;
  const longest = areNumbers ? Math.max(...summary.lines.map(({ chance }) => chance)) : 1;
  const rows = summary.lines.map(({ name, chance, atLeast }, at) => {
    const bar = element("span", { class: "rp-odds__bar" });
    bar.style.setProperty("--rp-share", String(chance / longest));
    const isOnlyOne = summary.lines.filter((each) => each.chance).length === 1;
    const cells = [element("td", {}, bar, percent(chance, summary, isOnlyOne))];
    if (areNumbers) cells.push(element("td", {}, percent(atLeast, { ...summary, isComplete: !summary.samples }, at === 0)));
    return element("tr", {}, element("th", { scope: "row" }, ...fromMarkdown(name)), ...cells);
  });
  const names = areNumbers ? ["result", "chance", "chances_at_least"] : [];
  const heads = names.map((name) => element("th", { scope: "col" }, label(name)));
  const head = areNumbers ? element("thead", {}, element("tr", {}, ...heads)) : "";
  return element("table", { class: "rp-odds__table" }, head, element("tbody", {}, ...rows));
}

/**
 * Return a chance as the book prints one, which is 0% or 100% only when it is exactly so.
 * An estimate has no decimal.
 * @param {number} chance @param {Summary} summary
 * @param {boolean} isEveryResult whether it holds all the results that came up
 */
function percent(chance, { samples, isComplete, failure }, isEveryResult = chance > 1 - NUDGE ** 1.5) {
  const spelt = (number) => label("percent", { number: formatNumber(number) });
  const steps = samples ? 100 : 1000;
  const rounded = Math.round(chance * steps + NUDGE);
  const isCertain = isEveryResult && isComplete && !failure;
  if (rounded === 0 && (chance || !isComplete)) return `<${spelt(100 / steps)}`;
  if (rounded === steps && !isCertain) return `>${spelt(100 - 100 / steps)}`;
  return (samples ? "≈" : "") + spelt((rounded * 100) / steps);
}
