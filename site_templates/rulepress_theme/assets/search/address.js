/** Keeps an open search in the address, as one step of the history, so that Back returns to it. */

const PARAMETER = "_search";

/** Return the query in the address, or null if the address has no search open. */
export const queryInAddress = () => new URL(location.href).searchParams.get(PARAMETER);

/** @param {string} query */
export function putInAddress(query) {
  const address = new URL(location.href);
  address.searchParams.set(PARAMETER, query);
  if (queryInAddress() === null) history.pushState({ ...history.state, isSearchStep: true }, "", address);
  else history.replaceState(history.state, "", address);
}

/** Take the search out of the address. A reader who came by a link to it has no step to undo. */
export function takeFromAddress() {
  if (queryInAddress() === null) return;
  if (history.state?.isSearchStep) {
    const focused = document.activeElement; // which a step back to an anchor would move there
    addEventListener("popstate", () => setTimeout(() => focused.focus({ preventScroll: true })), { once: true });
    return history.back();
  }
  const address = new URL(location.href);
  address.searchParams.delete(PARAMETER);
  history.replaceState(history.state, "", address);
}
