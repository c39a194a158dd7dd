/** What a page that has translations needs, besides the switch that versions.js looks after. */

// Material would ask each of these for a sitemap. It looks for them once, as the page is read.
const alternates = document.querySelectorAll('link[rel="alternate"][hreflang]');
for (const link of alternates) link.rel = "alternate translation";
addEventListener("load", () => alternates.forEach((link) => (link.rel = "alternate")));

// A reader who follows the latest version goes on doing so in the other language.
if (new URL("../../", import.meta.url).pathname.endsWith("/latest/")) {
  for (const link of document.querySelectorAll(".rp-languages [data-latest]")) {
    link.href = link.dataset.latest;
  }
}
