/** Adds to a page what needs a script. All of its text can be read without. */

import { keepDiagramsLocal } from "./diagrams.js";
import { enableDrawer } from "./drawer.js";
import { keepFocusInView } from "./header.js";
import { enableLists } from "./lists/main.js";
import { enablePreviews } from "./previews.js";
import { followDeviceScheme } from "./scheme.js";
import { pinHeadings, signalScrolling } from "./scrolling.js";

const article = document.querySelector("article");

keepDiagramsLocal();
enableDrawer();
followDeviceScheme();
keepFocusInView();
enablePreviews(article);
enableLists(article);
for (const table of article.querySelectorAll(".rp-scroll > table")) {
  signalScrolling(table.parentElement);
  pinHeadings(table.parentElement);
}
