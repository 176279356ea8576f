// The page for someone who is not let in.
import { keptBases, reload } from "./link.js";
import { withPatience } from "./patience.js";
import { anyWaiting } from "./taps.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const knockEvery = 2000;

// A link that is waiting for its campaign may be a GM's, so it leaves the address bar. The history keeps it for a reload.
if (new URLSearchParams(location.search).has("token")) history.replaceState({ link: location.href }, "", location.pathname);

/** @param {string} address */
async function opens(address) {
  if (document.hidden) return false;
  const answer = await fetch(address, { method: "HEAD", signal: withPatience(5000).signal }).catch(() => null);
  return answer?.ok;
}

// What shut this page out may be taken back, as when a removal is undone, phones are let in again, or another tab opens a new link.
async function knock() {
  const link = history.state?.link, isPlayers = /^\/(me|screen)\b/.test(location.pathname);
  if (link && (await opens(link))) return location.replace(link);
  for (const base of link ? [] : [...(isPlayers ? [] : keptBases()), ""]) if (await opens(base + location.pathname)) return reload(base);
  setTimeout(knock, knockEvery);
}

// The page is hidden if the browser sent a GM's cookie without its key, as it does for a reload or a typed address.
const [latest] = keptBases();
if (main.hidden && latest) {
  reload(latest);
} else {
  main.hidden = false;
  document.getElementById("unplayed")?.toggleAttribute("hidden", !anyWaiting());
  setTimeout(knock, knockEvery);
}
