/** Puts the search button in the header. The rest is loaded with the first query. */

const PAUSE_IN_TYPING = 120;

const [button, dialog] = document.querySelector("#rp-search").content.children;
const input = dialog.querySelector("input");
(document.querySelector(".md-header__inner") ?? document.body).append(button);
document.body.append(dialog);

let waiting = 0;
let answered = Promise.resolve();

function open() {
  dialog.showModal();
  input.select();
}

function ask() {
  waiting = 0;
  answered = import("./results.js").then((results) => results.showResults(dialog, input.value));
}

button.addEventListener("click", open);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest?.("input, textarea, select, [contenteditable]");
  if (event.key === "/" && !isTyping && !dialog.open) {
    event.preventDefault();
    open();
  }
});

input.addEventListener("input", () => {
  clearTimeout(waiting);
  waiting = setTimeout(ask, PAUSE_IN_TYPING);
});

dialog.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (waiting) {
    clearTimeout(waiting);
    ask();
  }
  await answered;
  dialog.querySelector("ol a")?.click();
});

dialog.addEventListener("click", (event) => {
  if (event.target === dialog || event.target.closest("a, .rp-search__close")) dialog.close();
});

dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // Material turns the page on `n` and `p`
  const stops = [input, ...dialog.querySelectorAll("ol a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }
});
