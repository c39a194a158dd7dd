/**
 * Turns a filled card's Markdown into HTML. The build cannot, since loops and conditions decide
 * where its lists, tables and paragraphs start. Tests compare this with the build's own parser.
 */

import { escaped, inline } from "./inline.js";

/** @typedef {(lines: string[], isTight: boolean) => string | undefined} Reader It takes the lines that it reads. */

const FENCE = /^ *(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ *(#{1,6})(?: +(.*?))??(?: +#+)? *$/;
const UNDERLINE = /^ *(=+|-+) *$/;
const RULE = /^ *([-*_])(?: *\1){2,} *$/;
const QUOTE = /^ *> ?/;
const ITEM = /^( *)(?:([-+*])|(\d{1,9})([.)]))(?: {1,4}(?=\S)| |$)/;
const DEFINITION = /^ {0,2}[:~] +(?=\S)/;
const CALL_OUT = /^ *(?:!!!|\?\?\?\+?) +([\w-]+)[^"]*(?:"(.*)")? *$/;
const DIVIDER = /^(?=.*\|) *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$/;
const BLOCK_TAG =
  /^ *<\/?(?:aside|blockquote|center|d[dlt]|details|div|figure|h[1-6r]|li|[ou]l|p|pre|section|summary|t(?:able|body|head|[dhr]))(?:[\s/>]|$)/i;

/**
 * Return HTML that has yet to be cleaned.
 * @param {string} markdown
 */
export function htmlOf(markdown) {
  return blocks(
    markdown.split("\n").map((line) => line.replace(/^\s+/, (gap) => gap.replaceAll("\t", "    "))),
  );
}

/** @param {string[]} lines @param {boolean} isTight whether paragraphs go without their tags */
function blocks(lines, isTight = false) {
  const readers = [fence, table, heading, rule, quote, list, callOut, html, definitions, paragraph];
  const made = [];
  while (takeWhile(lines, isBlank) && lines.length) {
    readers.some((read) => {
      const block = read(lines, isTight);
      return block !== undefined && made.push(block);
    });
  }
  return made.join("\n");
}

/** @type {Reader} */
function fence(lines) {
  const [, marks] = FENCE.exec(lines[0]) ?? [];
  if (!marks) return;
  lines.shift();
  const code = takeWhile(lines, (line) => !line.trim().startsWith(marks));
  lines.shift();
  return `<pre><code>${escaped(code.join("\n"))}\n</code></pre>`;
}

/** @type {Reader} */
function heading(lines) {
  const [, marks, words = ""] = HEADING.exec(lines[0]) ?? [];
  return marks && lines.shift() && `<h${marks.length}>${inline(words)}</h${marks.length}>`;
}

/** @type {Reader} */
function rule(lines) {
  if (RULE.test(lines[0])) return lines.shift() && "<hr>";
}

/** @type {Reader} */
function quote(lines) {
  if (!QUOTE.test(lines[0])) return;
  const quoted = takeWhile(lines, (line) => QUOTE.test(line) || continues(lines));
  return `<blockquote>${blocks(quoted.map((line) => line.replace(QUOTE, "")))}</blockquote>`;
}

/** @type {Reader} */
function list(lines) {
  const [first, , bullet, start, sign] = ITEM.exec(lines[0]) ?? [];
  if (!first) return;
  const items = [];
  for (let item; (item = ITEM.exec(lines[0] ?? "")) && !RULE.test(lines[0]);) {
    if (item[2] !== bullet || item[4] !== sign) break;
    items.push(indented(lines, item[0].length + !item[0].endsWith(" ")));
  }
  // A blank line between two items, or between two blocks of one, spaces out the whole list.
  const all = items.flatMap(([opening, ...rest]) => [`-${opening}`, ...rest]);
  const isTight = !all.some((line, at) => isBlank(line) && /^\S/.test(all[at + 1] ?? ""));
  const tag = bullet ? "ul" : "ol";
  const from = bullet || Number(start) === 1 ? "" : ` start="${Number(start)}"`;
  return `<${tag}${from}>${items.map((item) => `<li>${blocks(item, isTight)}</li>`).join("")}</${tag}>`;
}

/** @type {Reader} */
function table(lines) {
  if (!startsTable(lines)) return;
  const [head, divider] = lines.splice(0, 2).map(cellsOf);
  const sides = divider.map(
    (cell) => ["", "left", "right", "center"][cell.startsWith(":") + 2 * cell.endsWith(":")],
  );
  const cell = (tag, words, side) =>
    `<${tag}${side && ` style="text-align:${side}"`}>${inline(words)}</${tag}>`;
  const row = (tag, cells) =>
    `<tr>${sides.map((side, at) => cell(tag, cells[at] ?? "", side)).join("")}</tr>`;
  const body = takeWhile(lines, (line) => continues([line])).map((line) =>
    row("td", cellsOf(line)),
  );
  return `<table><thead>${row("th", head)}</thead>${body.length ? `<tbody>${body.join("")}</tbody>` : ""}</table>`;
}

/** @type {Reader} */
function callOut(lines) {
  const [, kind, own] = CALL_OUT.exec(lines[0]) ?? [];
  if (!kind) return;
  lines.shift();
  const body = takeWhile(lines, (line) => isBlank(line) || line.startsWith("    "));
  const title = own ?? kind[0].toUpperCase() + kind.slice(1);
  const head = title && `<p class="admonition-title">${inline(title)}</p>`;
  return `<div class="admonition ${kind.toLowerCase()}">${head}${blocks(body.map((line) => line.slice(4)))}</div>`;
}

/** @type {Reader} */
function html(lines) {
  if (BLOCK_TAG.test(lines[0])) return takeWhile(lines, (line) => !isBlank(line)).join("\n");
}

/** @type {Reader} */
function definitions(lines) {
  const made = [];
  while (DEFINITION.test(lines[1] ?? "")) {
    made.push(`<dt>${inline(lines.shift().trim())}</dt>`);
    for (let mark; (mark = DEFINITION.exec(lines[0] ?? ""));) {
      made.push(`<dd>${blocks(indented(lines, mark[0].length), true)}</dd>`);
    }
  }
  if (made.length) return `<dl>${made.join("")}</dl>`;
}

/** @type {Reader} */
function paragraph(lines, isTight) {
  const own = [
    lines.shift(),
    ...takeWhile(lines, (line) => continues(lines) && !UNDERLINE.test(line)),
  ];
  const words = inline(
    own
      .map((line) => line.trimStart())
      .join("\n")
      .trimEnd(),
  );
  if (!UNDERLINE.test(lines[0] ?? "")) return isTight ? words : `<p>${words}</p>`;
  const level = lines.shift().includes("=") ? 1 : 2;
  return `<h${level}>${words}</h${level}>`;
}

/** Take an item's lines, and return them without its mark and its indent. */
function indented(lines, width) {
  const own = [lines.shift().slice(width)];
  const isInside = (line) => isBlank(line) || line.search(/\S/) >= width;
  while (lines.length) {
    const runsOn = !isBlank(own.at(-1)) && continues(lines) && !ITEM.test(lines[0]);
    if (isInside(lines[0])) own.push(lines.shift().slice(width));
    else if (runsOn && !DEFINITION.test(lines[0])) own.push(lines.shift());
    else break;
  }
  return own;
}

/** Return whether the first line carries on a paragraph, and starts no block. @param {string[]} lines */
function continues(lines) {
  const [line] = lines;
  const item = ITEM.exec(line);
  const startsList = item && line.length > item[0].length && (item[2] || Number(item[3]) === 1);
  const startsOther = [FENCE, HEADING, RULE, QUOTE, CALL_OUT, BLOCK_TAG].some((each) =>
    each.test(line),
  );
  return !(isBlank(line) || startsList || startsOther || startsTable(lines));
}

function startsTable([head, divider = ""]) {
  return (
    head.includes("|") && DIVIDER.test(divider) && cellsOf(head).length === cellsOf(divider).length
  );
}

/** @param {string} line */
function cellsOf(line) {
  const cells = `${line.trim().replace(/^\|/, "")}|`.match(/(?:\\\||[^|])*\|/g);
  if (cells.at(-1) === "|") cells.pop();
  return cells.map((cell) => cell.slice(0, -1).trim().replaceAll("\\|", "|"));
}

function isBlank(line) {
  return !line.trim();
}

/** Remove and return the first lines, as long as they pass the test. */
function takeWhile(lines, test) {
  const taken = [];
  while (lines.length && test(lines[0])) taken.push(lines.shift());
  return taken;
}
