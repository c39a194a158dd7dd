/** Turns the Markdown inside one block into HTML: emphasis, code, links and pictures. */

/** A filled value is a number between these, as a mark is in the build. No text may hold them. */
export const [HOLE, HOLE_END] = ["\ufdd0", "\ufdd1"];
const [ASIDE, ASIDE_END] = ["\ufdd2", "\ufdd3"]; // likewise, around the number of finished HTML

const LITERAL = new RegExp(
  [
    /\\([!-/:-@[-`{-~])/,
    /(`+)(?!`)([^]*?[^`])\2(?!`)/,
    /<([a-z][\w+.-]+:[^\s<>]*)>/,
    /(<\/?[a-z][a-z\d-]*(?:[\s/](?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?>|&#?\w+;)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const LINK = /(!?)\[([^[\]]*)\]\( *((?:[^\s()]|\([^\s()]*\))*)(?: +"([^"]*)")? *\)/;
// Each captures what stands before its sign, since Safari before 16.4 cannot look behind.
const TIMES_SIGN = /([\p{L}\d)%\ufdd1])\*(?=[dD]?\d)|([\d\ufdd1])\*(?=[\p{L}(\ufdd0])/gu;
const EMPHASIS = [
  ["<em><strong>$2</strong></em>", /()\*\*\*(?=\S)([^*]*[^\s*])\*\*\*/g],
  ["<strong>$2</strong>", /()\*\*(?=\S)([^]*?\S)\*\*(?!\*)/g],
  ["<strong>$2</strong>", /(^|[^\p{L}\d])__(?=\S)([^]*?\S)__(?![\p{L}\d_])/gu],
  ["<em>$2</em>", /()\*(?=[^\s*])([^]*?[^\s*])\*/g],
  ["<em>$2</em>", /(^|[^\p{L}\d_])_(?=[^\s_])([^]*?[^\s_])_(?![\p{L}\d])/gu],
  ["<s>$2</s>", /()~~(?=\S)([^]*?\S)~~/g],
];

/**
 * Return HTML that has yet to be cleaned.
 * @param {string} markdown
 */
export function inline(markdown) {
  const finished = [];
  const aside = (html) => ASIDE + (finished.push(html) - 1) + ASIDE_END;
  const restored = (text) =>
    text.replace(/\ufdd2(\d+)\ufdd3/g, (_, at) => restored(finished[at] ?? ""));

  let text = markdown.replace(LITERAL, (_, sign, _ticks, code, address, tag) => {
    if (code) return aside(`<code>${escaped(code.replace(/^ (.*) $/, "$1"))}</code>`);
    if (address) return aside(`<a href="${escaped(address)}">${escaped(address)}</a>`);
    return aside(tag ?? escaped(sign));
  });
  text = text.replace(TIMES_SIGN, (_, before, digit) => (before ?? digit) + aside("*"));
  for (let link; (link = LINK.exec(text));) {
    const [whole, isPicture, words, address, title] = link;
    const more = title ? ` title="${escaped(title)}"` : "";
    const html = isPicture
      ? `<img src="${escaped(address)}" alt="${escaped(words)}"${more}>`
      : `<a href="${escaped(address)}"${more}>${emphasised(words)}</a>`;
    text = text.replace(whole, aside(html));
  }
  return restored(emphasised(text).replace(/(?: {2,}|\\)\n/g, "<br>\n"));
}

/** @param {string} text */
export function escaped(text) {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** @param {string} text */
function emphasised(text) {
  return EMPHASIS.reduce(
    (html, [tagged, signs]) => html.replace(signs, `$1${tagged}`),
    escaped(text),
  );
}
