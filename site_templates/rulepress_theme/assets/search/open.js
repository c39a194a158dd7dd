/** Sets up the search: its button in the header, its dialog and its keys. The rest is loaded when it opens. */

import { putInAddress, queryInAddress, takeFromAddress } from "./address.js";
import { showFailure } from "./failure.js";
import { showRowInAddress } from "./rows.js";

const PAUSE_IN_TYPING = 10;
const PAUSE_BEFORE_ADDRESS = 300; // Safari refuses to change the address more often

const template = document.querySelector("#rp-search");
const [button, dialog] = template.content.children;
const input = dialog.querySelector("input");
(document.querySelector(".md-header__inner") ?? document.body).append(button);
document.body.append(dialog);

let typing = 0;
let addressing = 0;
let answered = Promise.resolve();
/** @type {Promise<import("./results.js").Results> | undefined} */
let loading;

function loadResults() {
  // A browser never repeats an import that has failed, so a plain request goes first.
  loading ??= fetch(new URL("results.js", import.meta.url))
    .then(() => import("./results.js"))
    .then(({ Results }) => new Results(dialog, JSON.parse(template.dataset.books ?? "null")));
  loading.catch(() => (loading = undefined));
  return loading;
}

function open() {
  if (!dialog.open) dialog.showModal();
  input.select();
  putInAddress(input.value);
  loadResults();
}

function ask() {
  clearTimeout(typing);
  typing = 0;
  answered = loadResults().then(
    (results) => results.show(input.value),
    () => showFailure(dialog),
  );
}

function updateAddress() {
  clearTimeout(addressing);
  addressing = 0;
  if (dialog.open) putInAddress(input.value);
}

/** Open or close the dialog as the address says, on arriving and after Back or Forward. */
function followAddress() {
  clearTimeout(addressing);
  addressing = 0;
  const query = queryInAddress();
  if (query === null) return dialog.close();
  if (!dialog.open) dialog.showModal();
  if (query !== input.value) {
    input.value = query;
    ask();
  }
}

button.addEventListener("click", open);

for (const opener of document.querySelectorAll(".rp-search__shelf")) {
  opener.hidden = false;
  opener.addEventListener("click", open);
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest?.("input, textarea, select, [contenteditable]");
  if (event.key === "/" && !isTyping && !dialog.open) {
    event.preventDefault();
    open();
  }
});

input.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(ask, PAUSE_IN_TYPING);
  addressing ||= setTimeout(updateAddress, PAUSE_BEFORE_ADDRESS);
});

dialog.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (typing || !dialog.querySelector("ol a")) ask();
  await answered;
  dialog.querySelector("ol a")?.click();
});

// A result's link leaves the dialog open, as Back is to find it.
dialog.addEventListener("click", (event) => {
  if (event.target.closest("a")) updateAddress();
  else if (event.target === dialog || event.target.closest(".rp-search__close")) dialog.close();
});

dialog.addEventListener("close", () => dialog.open || takeFromAddress());

dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // Material turns the page on `n` and `p`
  const stops = [input, ...dialog.querySelectorAll("ol a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }
});

addEventListener("popstate", followAddress);
addEventListener("online", () => dialog.open && ask());

followAddress();
showRowInAddress();
