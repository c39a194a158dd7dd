/** Prints one card alone, on one sheet of paper. */

import { element } from "../../reader/elements.js";

const PAGE_HEIGHT = 890; // pixels that both A4 and US Letter have room for
const [USUAL_SIZE, SMALLEST_SIZE] = [16, 7];

/** @param {HTMLElement} card @param {string} title */
export function printCard(card, title) {
  const edition = document.querySelector(".rp-running-head")?.dataset.words;
  const credits = [...document.querySelectorAll(".md-copyright__highlight")].map((line) =>
    line.textContent.trim(),
  );
  const foot = element(
    "p",
    { class: "rp-printout__foot" },
    [title, edition, ...credits].filter(Boolean).join(" · "),
  );
  const printout = element(
    "div",
    { class: "rp-printout md-typeset", "aria-hidden": "true", inert: "" },
    card.cloneNode(true),
    foot,
  );
  document.querySelector(".rp-printout")?.remove();
  document.body.append(printout);
  // A long card first takes two columns, and then smaller type.
  printout.classList.toggle("rp-printout--columns", printout.offsetHeight > PAGE_HEIGHT);
  for (
    let size = USUAL_SIZE;
    printout.offsetHeight > PAGE_HEIGHT && size >= SMALLEST_SIZE;
    size -= 0.5
  ) {
    printout.style.fontSize = `${size}px`;
  }
  print();
  // A phone lays the page out for paper long after `print` returns, and after `afterprint` too.
  for (const name of ["pointerdown", "keydown"])
    addEventListener(name, () => printout.remove(), { once: true });
}
