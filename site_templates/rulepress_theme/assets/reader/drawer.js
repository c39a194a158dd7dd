/** Lets a keyboard work the contents on a narrow screen. Material opens them with a bare label. */

import { label } from "../labels.js";
import { element } from "./elements.js";

export function enableDrawer() {
  const toggle = document.getElementById("__drawer");
  const opener = document.querySelector('.md-header label[for="__drawer"]');
  const contents = document.querySelector(".md-sidebar--primary:not([hidden]) .rp-nav");
  if (!opener || !contents) return;

  centreCurrent(contents);
  const button = element("button", { class: opener.className, "aria-label": label("contents") });
  button.append(...opener.children);
  button.ariaExpanded = "false";
  button.setAttribute("for", toggle.id); // by which Material hides it on a wide screen
  opener.replaceWith(button);
  button.addEventListener("click", () => toggle.click());

  toggle.addEventListener("change", () => {
    button.ariaExpanded = String(toggle.checked);
    if (!toggle.checked) return;
    const here = contents.querySelector("[aria-current]") ?? contents.querySelector("a");
    here.focus({ preventScroll: true });
    centreCurrent(contents);
  });
  contents.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !toggle.checked) return;
    toggle.click();
    button.focus();
  });
  contents.addEventListener("focusout", ({ relatedTarget }) => {
    if (toggle.checked && relatedTarget && !contents.contains(relatedTarget)) toggle.click();
  });
}

/**
 * Scroll a long list to the page that is open, without moving the page itself.
 * @param {HTMLElement} contents
 */
function centreCurrent(contents) {
  const frame = contents.closest(".md-sidebar__scrollwrap");
  const here = contents.querySelector("[aria-current]");
  requestAnimationFrame(() => (frame.scrollTop = (here?.offsetTop ?? 0) - frame.clientHeight / 2));
}
