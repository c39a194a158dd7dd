/**
 * Adds every roll button to a page: widget.js those of rules and tables, and dice.js those in text.
 * Until this runs, the page has no control that would need it.
 */

import { markDice, rollTappedDice } from "./dice.js";
import { Tray } from "./tray.js";
import { addWidget } from "./widget.js";

const article = document.querySelector("article");
const tray = new Tray();

markDice(article);
document.addEventListener("rp-preview", ({ target }) => markDice(target));
rollTappedDice(tray);
for (const place of article.querySelectorAll(".rp-play")) addWidget(place, tray);
