/** Part of offline-worker.js: leads from a page that cannot be had to what is saved. */

const PATIENCE = 4000; // milliseconds, for a page that a saved one can stand in for

/**
 * Return the page from the network. Failing that, lead to its saved twin, or list the saved books.
 * @param {Request} request
 * @param {string} address Without its query.
 */
async function pageOrDetour(request, address) {
  const fetched = fetch(request);
  fetched.catch(() => {}); // it is awaited below
  const copies = (await savedCopies().catch(() => [])).flatMap(([, copy]) => copy ?? []);
  if (!copies.length) return fetched;
  copies.sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
  const twin = twinOf(address, copies);
  const detour = () => (twin ? Response.redirect(twin + request.url.match(/\?[^#]*|$/)[0]) : savedShelf(copies));
  const tooLate = new Promise((_, fail) => twin && setTimeout(fail, PATIENCE));
  return Promise.race([fetched, tooLate]).catch(detour);
}

/**
 * Return the saved address that stands for this one. One version never stands for another's number.
 * @param {string} address
 * @param {Copy[]} copies The newest first.
 */
function twinOf(address, copies) {
  const isReleased = (copy) => copy.version !== "draft";
  for (const { edition, version, about } of [...copies.filter(isReleased), ...copies]) {
    const book = new URL("../", edition).href;
    const isTop = address === self.registration.scope && about.isOnlyBook;
    if (isTop || [address, `${address}/`].includes(book)) return edition;
    const twin = [version, "latest"].map((name) => `${book}${name}/`).find((each) => address.startsWith(each));
    if (twin && twin !== edition && !copies.some((copy) => copy.edition === twin)) {
      return edition + address.slice(twin.length);
    }
  }
  return undefined;
}

/** Return a page that lists the saved editions. @param {Copy[]} copies */
function savedShelf(copies) {
  const text = (words) => words.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const item = ({ edition, version, about }) =>
    `<li><a href="${text(edition)}">${text(about.title)}</a> ${text(about.version.replace("{version}", version))}</li>`;
  const { language, shelf, why } = copies[0].about;
  const page = `<!doctype html><html lang="${text(language)}"><meta name="viewport" content="width=device-width">
    <meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>${text(shelf)}</title>
    <style>main { max-width: 40rem; margin: auto; padding: 0 1rem; font: 1.1rem/1.6 system-ui } li { margin-block: 0.8em }</style>
    <main><h1>${text(shelf)}</h1><p>${text(why)}</p><ul>${copies.map(item).join("")}</ul></main>`;
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}
