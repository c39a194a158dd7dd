/** Fills in a generator's card for one roll: as elements, and as evaluate/cards.py's Markdown. */

import { element } from "../../reader/elements.js";
import { EDITION } from "../loading.js";
import { fromBuiltHtml, fromMarkdown, show } from "../values.js";
import { htmlOf } from "./markdown/blocks.js";
import { cleaned } from "./markdown/cleaning.js";
import { HOLE, HOLE_END, escaped } from "./markdown/inline.js";

/** @import { Slot } from "../loading.js" */
/**
 * Words, a link, an address, a value that the build has printed, or a blank.
 * @typedef {string | {link: string | null} | {address: string} | {shown: string} | Blank} Piece
 * @typedef {{format: Partial<Slot>, parts: string[], cell?: string}} Blank With `cell`, its value is
 *   a row, of which it prints that cell.
 * @typedef {{piece: Piece, value?: any, isEnd?: boolean}} Printed
 */

const MAX_CARD_LENGTH = 100_000;
const SIGN =
  /\\.|`[^`]*`|<\/?(?:br|[biu]|em|strong|small|su[bp]) ?\/?>|(<(?=[a-zA-Z/!?]))|([\d)])\*(?=[dD]?\d)/g;
const NOTHING_YET = /^[\s>]*(?:(?:[-+*]|\d+[.)])\s+)*$/;
const OPENS_BLOCK = /^(\d+(?=[.)](?: |$))|(?=#+ |[-+*] |>|---|```|~~~))/;

export class FilledCard {
  #card;
  #rt;
  /** @type {Printed[]} */
  #printed = [];

  /**
   * @param {import("./generator.js").Card} card
   * @param {any[]} filling what the card prints, as model/templates.py describes it
   * @param {any} rt
   */
  constructor(card, filling, rt) {
    this.#card = card;
    this.#rt = rt;
    let length = 0;
    for (const each of printedBy(filling, card.pieces)) {
      this.#printed.push(each);
      length += this.#written(each, "").length;
      if (length > MAX_CARD_LENGTH)
        throw new Error(
          `a card may have at most ${MAX_CARD_LENGTH.toLocaleString("en")} characters`,
        );
    }
  }

  /** Return what its blanks hold, whatever words stand between them and in any language. */
  get values() {
    const blanks = this.#printed.filter(({ piece }) => piece.format);
    return blanks.map((each) => this.#rt.text(this.#valueOf(each)));
  }

  get markdown() {
    const lines = [""];
    for (const each of this.#printed) {
      const [first, ...others] = this.#written(each, lines.at(-1)).split("\n");
      lines.push(lines.pop() + first, ...others);
    }
    return withoutMarking(lines.join("\n"))
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  }

  /** Return its nodes. A value is never read as part of the card, so it cannot alter the layout. */
  get nodes() {
    const values = [];
    const words = this.#printed.map((each) => {
      const { piece, isEnd } = each;
      if (typeof piece === "string") return piece;
      if ("link" in piece)
        return piece.link === null ? "" : isEnd ? "</a>" : `<a href="${escaped(piece.link)}">`;
      if ("address" in piece) return piece.address;
      const value = piece.format ? this.#blank(each) : new Text(piece.shown);
      return value.textContent || value.firstElementChild
        ? HOLE + (values.push(value) - 1) + HOLE_END
        : "";
    });
    return cleaned(htmlOf(words.join("")), this.#card.allowed, values);
  }

  /** @param {Printed} printed @param {string} line what stands before it */
  #written(printed, line) {
    const { piece } = printed;
    if (typeof piece === "string") return piece;
    if ("link" in piece) return "";
    if ("address" in piece) return new URL(piece.address, EDITION).href;
    return asText(piece.shown ?? show(this.#valueOf(printed), null, piece.format), line);
  }

  /** @param {Printed} printed */
  #valueOf({ piece, value }) {
    return printable(piece.cell ? value[piece.cell] : value, this.#rt);
  }

  /** @param {Printed} printed */
  #blank({ piece, value }) {
    const span = element("span", { class: "rp-blank" }, ...this.#nodesOf(value, piece));
    if (piece.parts.length) span.dataset.parts = piece.parts.join(" ");
    return span;
  }

  /** Return a value's nodes. A row's cell keeps its links and its `roll`. */
  #nodesOf(value, blank) {
    const { Row, key } = this.#rt;
    if (Array.isArray(value) && value.length) {
      return value.flatMap((item, at) => [at ? ", " : "", ...this.#nodesOf(item, blank)]);
    }
    const table = value instanceof Row && Row.tableOf(value);
    const name = table && (blank.cell ?? table.firstColumn);
    const html =
      table &&
      this.#card.cells.find((each) => each.table === table.name && each.column === name)?.html;
    if (html && Object.hasOwn(html, key(value))) return [fromBuiltHtml(html[key(value)])];
    return fromMarkdown(show(this.#valueOf({ piece: blank, value }), null, blank.format));
  }
}

/**
 * Return a value with each row or record as its first field, and each result as its outcome.
 * @param {any} value @param {any} rt
 */
export function printable(value, rt) {
  if (Array.isArray(value)) return value.map((item) => printable(item, rt));
  if (value instanceof rt.Row) return printable(value[rt.Row.tableOf(value).firstColumn], rt);
  if (value instanceof rt.BookRecord) return printable(Object.values(value)[0], rt);
  if (value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return printable(Object.keys(value)[0] === "outcome" ? value.outcome : Object.values(value), rt);
}

/** @param {any[]} filling @param {Piece[]} pieces @returns {Generator<Printed>} */
function* printedBy(filling, pieces) {
  for (const item of filling) {
    const [number, held] = Array.isArray(item) ? item : [item];
    const piece = pieces[number];
    if (number === null) for (const repeat of held) yield* printedBy(repeat, pieces);
    else if (piece.link === undefined || typeof piece === "string") yield { piece, value: held };
    else yield* [{ piece }, ...printedBy(held, pieces), { piece, isEnd: true }];
  }
}

/** Return Markdown without the HTML around what a translation lacks. @param {string} markdown */
function withoutMarking(markdown) {
  const isOurs = []; // of each `span` that is open
  return markdown.replace(/<(\/?)span\b[^<>]*>/g, (tag, closes) => {
    if (!closes) isOurs.push(tag.includes("class='rp-untranslated'"));
    return (closes ? isOurs.pop() : isOurs.at(-1)) ? "" : tag;
  });
}

/** Return a value that follows `line`, so that it keeps its emphasis but breaks no layout. */
function asText(shown, line) {
  const signed = (whole, bracket, digit) => (bracket ? "\\<" : digit ? `${digit}\\*` : whole);
  const words = shown.replace(/\s*\n\s*/g, " ").replace(SIGN, signed);
  const inCell = line.includes("|") ? words.replace(/\\?\|/g, "\\|") : words;
  return NOTHING_YET.test(line) ? inCell.replace(OPENS_BLOCK, "$1\\") : inCell;
}
