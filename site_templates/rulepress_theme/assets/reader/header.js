/** The header, which stays at the top of the screen. */

const header = document.querySelector(".md-header");
const GAP = 8; // pixels

/** Return how far down the screen the header reaches. */
export function headerBottom() {
  return Math.max(0, header?.getBoundingClientRect().bottom ?? 0);
}

/** Scroll what gets the keyboard's focus out from under the header, and from under a table's headings. */
export function keepFocusInView() {
  document.querySelector(".md-container")?.addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible") || target.closest("dialog, thead, .md-sidebar")) return;
    const headings = target.closest("table")?.tHead?.offsetHeight ?? 0;
    const { top, bottom } = target.getBoundingClientRect();
    const covered = headerBottom() + headings - top;
    if (covered > 0 && bottom < innerHeight) scrollBy(0, -covered - GAP);
  });
}
