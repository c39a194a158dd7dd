/** The buttons that save the edition for offline use, and the check for a newer one. */

import { formatNumber, label } from "../labels.js";
import { button } from "../reader/elements.js";
import { size } from "./size.js"; // written for each edition by the build
import * as store from "./store.js";

const panel = document.querySelector(".rp-offline");
const [saveButton, removeButton, status, note] = panel.children;
const savedButton = button({ class: "rp-offline__saved", hidden: "" }, raisePanel, label("saved_short"));
const bar = document.querySelector(".rp-bar__inner");

/** @param {"none" | "saving" | "failed" | "saved"} state */
function show(state) {
  const hadFocus = [saveButton, removeButton].includes(document.activeElement);
  saveButton.hidden = state === "saving" || state === "saved";
  savedButton.hidden = state !== "saved";
  removeButton.hidden = state === "none";
  note.hidden = state === "none" || state === "failed";
  note.textContent = label(state === "saving" ? "saving_goes_on" : "offline_expiry");
  panel.hidden = state === "none" && Boolean(bar);
  if (state === "saving") showProgress(0);
  else status.textContent = { none: "", failed: label("saving_failed"), saved: label("saved_offline") }[state];
  if (hadFocus) (saveButton.hidden ? removeButton : saveButton).focus({ preventScroll: true });
}

/** In steps of a tenth, since a screen reader says each one. @param {number} share */
function showProgress(share) {
  const words = label("saving_offline", { percent: 10 * Math.floor(10 * share) });
  if (status.textContent !== words) status.textContent = words;
}

/** Bring the panel from the foot of the page to just under its button. */
function raisePanel() {
  if (bar && panel.parentElement !== bar.parentElement) bar.after(panel);
}

async function save() {
  raisePanel();
  show("saving");
  const hasFailed = await store.save({ progress: showProgress }).then(() => false, () => true);
  const state = await store.state();
  show(state === "none" ? "none" : hasFailed ? "failed" : "saved"); // the reader may have removed it meanwhile
  if (state === "saved") addEventListener("online", update);
}

async function update() {
  const isSaved = navigator.onLine && (await store.state()) === "saved";
  if (!isSaved || !(await store.save({ isUpdate: true }).catch(() => false))) return;
  const reload = button({}, () => location.reload(), label("reload"));
  removeButton.replaceWith(reload);
  status.textContent = label("updated_offline");
  note.hidden = true;
  panel.classList.add("rp-offline--updated");
}

if (store.isPossible) {
  const megabytes = label("megabytes", { number: formatNumber(Math.ceil(size / 1e5) / 10) });
  if ("DecompressionStream" in self) saveButton.append(` (${megabytes})`); // or else it is saved unpacked
  (bar ?? panel).append(saveButton, ...(bar ? [savedButton] : []));
  saveButton.addEventListener("click", () => {
    navigator.storage?.persist?.();
    save();
  });
  removeButton.addEventListener("click", () => store.remove().then(() => show("none")));
  const state = await store.state();
  if (state === "begun") save();
  else show(state);
  if (state === "saved") {
    addEventListener("online", update);
    update();
  }
}
