// Ties a page to its link and its campaign.
//
// A GM's cookie works only together with a key, and a GM's page is fetched from /gm/KEY/rules. This takes the key out of the
// address bar, keeps it for the next reload, and sends it with everything that the page asks for.
import { inBrowser } from "./storage.js";

const gmPrefix = /^\/gm\/[^/]+/;
// A browser may hold a GM's link to each of several campaigns.
const mostKept = 8;
const { base: given, campaign } = document.body.dataset;
const fetchedFrom = gmPrefix.exec(location.pathname)?.[0];

/** Starts the addresses that this page sends to. */
export const base = given ?? fetchedFrom ?? "";

/** @returns {string[]} The bases of the GM's links that this browser has opened, the latest first. */
export const keptBases = () => JSON.parse(inBrowser.get("gm-bases") ?? "[]");

/**
 * Gives the address from which this page's reader can fetch a path. A player's is known by the page that it is followed from.
 * @param {string} path
 */
export const addressOf = (path) => (gmPrefix.test(base) ? base + path : path);

/**
 * Loads the page again, and keeps what its place in the history remembers.
 * @param {string} [from] A GM's base.
 */
export function reload(from = base) {
  if (gmPrefix.test(from)) history.replaceState(history.state, "", from + location.pathname + location.search + location.hash);
  location.reload();
}

if (fetchedFrom) {
  const plain = new URL(location.href);
  plain.pathname = plain.pathname.replace(gmPrefix, "");
  history.replaceState(history.state, "", plain);
  if (given) inBrowser.set("gm-bases", JSON.stringify([...new Set([given, ...keptBases()])].slice(0, mostKept)));
}

const plainFetch = fetch;

// This covers htmx's requests too. The server lets a page reach no campaign but the one that it was made for.
window.fetch = (address, options = {}) => {
  const headers = new Headers(options.headers);
  headers.set("Recoup-Window", base);
  if (campaign) headers.set("Recoup-Campaign", campaign);
  return plainFetch(address, { ...options, headers });
};

// A link gets the key as it is pressed or its menu opens, which a download needs. It loses the key afterwards.
for (const type of ["click", "auxclick", "contextmenu"]) {
  addEventListener(type, ({ target }) => {
    const link = target instanceof Element ? target.closest('a[href^="/"]') : null;
    const path = link?.getAttribute("href");
    if (!link || !path || gmPrefix.test(path)) return;
    link.setAttribute("href", addressOf(path));
    setTimeout(() => link.setAttribute("href", path));
  });
}
