/** Finds the row of a typed table that fits what the dice in one of its headings gave. */

import { isBlank, rangesIn } from "../reader/lists/values.js";
import { rowAnswer } from "./results.js";
import { light, rowLink } from "./rows.js";
import { nameIn } from "./subject.js";
import { NONE_SIGN } from "./values.js";

/**
 * Light the row that the total picks, and return its cells. Return nothing if no row fits.
 * @param {HTMLTableCellElement} heading
 * @param {number} total
 * @returns {import("./results.js").Answer | undefined}
 */
export function lookUp(heading, total) {
  const table = heading.closest("table");
  const headings = [...heading.parentElement.cells];
  // A long table is often set in several runs side by side, each under the same heading.
  const starts = headings
    .filter((each) => nameIn(each) === nameIn(heading))
    .map((each) => each.cellIndex);
  const fits = (cell) =>
    rangesIn(cell?.textContent.trim() ?? "").some(([low, high]) => low <= total && total <= high);
  const rows = [...table.querySelectorAll("tbody > tr")];
  const [found, ...others] = rows.flatMap((row) => starts.map((at) => row.cells[at]).filter(fits));
  if (!found || others.length) return void light(table, []);

  const row = found.parentElement;
  const end = starts.find((at) => at > found.cellIndex);
  const run = [...row.cells].slice(starts.length > 1 ? found.cellIndex : 0, end);
  light(table, starts.length > 1 ? run : [row]);
  const cells = run
    .filter((cell) => cell !== found && !headings[cell.cellIndex]?.querySelector(".rp-dice"))
    .map((cell) => ({
      title: nameIn(headings[cell.cellIndex]),
      value: isBlank(cell.textContent) ? [NONE_SIGN] : [...cell.cloneNode(true).childNodes],
    }));
  return cells.length
    ? { ...rowAnswer(cells), notes: [rowLink(nameIn(found), () => row)] }
    : undefined;
}
