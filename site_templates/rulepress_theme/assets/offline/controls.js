/** The buttons that save the edition for offline use, and the check for a newer one. */

import { label } from "../labels.js";
import * as store from "./store.js";

const panel = document.querySelector(".rp-offline");
const [saveButton, removeButton, status] = panel.children;

/** @param {boolean} isSaved @param {string} [message] */
function show(isSaved, message = isSaved ? label("saved_offline") : "") {
  const hadFocus = panel.contains(document.activeElement);
  [panel.hidden, saveButton.hidden, removeButton.hidden] = [false, isSaved, !isSaved];
  status.textContent = message;
  if (hadFocus) (isSaved ? removeButton : saveButton).focus();
}

async function save() {
  try {
    await store.save((done, all) => {
      // In steps of a tenth, since a screen reader says each one.
      status.textContent = label("saving_offline", { percent: 10 * Math.floor((10 * done) / all) });
    });
    await store.startServing();
    show(true);
  } catch {
    show(false, label("saving_failed"));
  }
}

async function update() {
  const hasChanged = navigator.onLine && (await store.save().catch(() => false));
  if (hasChanged) {
    const reload = Object.assign(document.createElement("button"), { textContent: label("reload") });
    reload.addEventListener("click", () => location.reload());
    removeButton.replaceWith(reload);
    status.textContent = label("updated_offline");
    panel.classList.add("rp-offline--updated");
  }
}

if (store.isPossible) {
  saveButton.addEventListener("click", save);
  removeButton.addEventListener("click", () => store.remove().then(() => show(false)));
  const isSaved = await store.isSaved();
  show(isSaved);
  if (isSaved) {
    addEventListener("online", update);
    await update();
  }
}
