import { label } from "../labels.js";
import { element } from "../reader/elements.js";

/**
 * Tell the reader that the search could not be loaded, and whether that is because they are offline.
 * @param {HTMLElement} dialog
 */
export function showFailure(dialog) {
  const message = label(navigator.onLine ? "search_failed" : "search_offline");
  dialog.querySelector("[role=status]").replaceChildren(element("b", {}, message));
}
