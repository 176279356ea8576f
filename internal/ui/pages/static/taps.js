// Keeps waiting taps in the browser's storage, and passes those of a closed page on to another page of the same player.
// Each tap is an item of its own, so that two pages never overwrite each other's.
import { inBrowser, inTab } from "./storage.js";

/**
 * @typedef {object} Tap
 * @property {string} key
 * @property {string} label What the list calls it.
 * @property {import("./send.js").Command} [command] Absent while it depends on the answer to an earlier tap.
 * @property {number} at When it was made, in milliseconds. A page's taps all differ in this.
 * @property {string} stamp The game's stamp that it was meant for.
 * @property {string} tab The tab that it was made in, which outlasts a reload.
 * @property {string} page The page that is to send it.
 * @property {string} [refused] A refusal, as HTML, that has not been dismissed yet.
 */

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const page = randomKey(), tab = inTab.get("tab") ?? randomKey();
// Taps go by the campaign's file and not its identity, which a restore changes: their maker must still be asked about them.
const { campaign = "", player } = document.body.dataset;
const prefix = `tap/${campaign.split("_")[0]}/${player || "gm"}/`;
// Web Locks would tell which pages are open, but phones get the table over plain HTTP, where there are none.
const channel = new BroadcastChannel(prefix);
const rollCallTakes = 300;
// A larger command is an upload, and would leave no room for the others.
const mostBytes = 100_000;
const staleAfter = 60 * 60 * 1000;
/** @type {WeakSet<Tap>} */
const stored = new WeakSet();
let latest = 0;

inTab.set("tab", tab);

/**
 * @param {string} name
 * @returns {Tap | null}
 */
const read = (name) => JSON.parse(inBrowser.get(name) ?? "null");

/**
 * @param {string} label
 * @param {string} stamp
 * @returns {Tap}
 */
export function newTap(label, stamp) {
  latest = Math.max(Date.now(), latest + 1);
  return { key: randomKey(), label, at: latest, stamp, tab, page };
}

/**
 * Reports whether a tap will outlast this page.
 * @param {Tap} tap
 */
export const isStored = (tap) => stored.has(tap);

/**
 * Reports whether another page took a tap over while this one was asleep.
 * @param {Tap} tap
 */
export const isTaken = (tap) => stored.has(tap) && read(prefix + tap.key)?.page !== page;

/**
 * Reports whether its maker may have forgotten a tap, or made up for it in some other way.
 * @param {Tap} tap
 */
export const isLeftOver = (tap) => tap.tab !== tab || Date.now() - tap.at > staleAfter;

/** @param {Tap} tap */
export function store(tap) {
  const text = JSON.stringify(tap);
  if (!isTaken(tap) && text.length <= mostBytes && inBrowser.set(prefix + tap.key, text)) stored.add(tap);
}

/** @param {Tap} tap */
export function forget(tap) {
  if (!isTaken(tap)) inBrowser.remove(prefix + tap.key);
}

/** Reports whether this browser has unanswered taps, for any campaign or player. */
export const anyWaiting = () => inBrowser.names("tap/").some((name) => !read(name)?.refused);

const othersTaps = () => inBrowser.names(prefix).flatMap((name) => read(name) ?? []).filter((tap) => tap.page !== page);

/** @returns {Promise<Set<string>>} The other pages that are open. */
async function rollCall() {
  const open = new Set();
  /** @param {MessageEvent} event */
  const hear = ({ data }) => open.add(data.here);
  channel.addEventListener("message", hear);
  channel.postMessage({ rollCall: true });
  await new Promise((resolve) => setTimeout(resolve, rollCallTakes));
  channel.removeEventListener("message", hear);
  return open;
}

/** @returns {Promise<Tap[]>} The taps of pages that have closed, the oldest first. They are this page's from now on. */
export async function takeOver() {
  // A page that opens during the roll call does not hear it, so only the taps from before it count.
  const keys = new Set(othersTaps().map((tap) => tap.key));
  if (keys.size === 0) return [];
  const open = await rollCall();
  const taps = othersTaps().filter((tap) => keys.has(tap.key) && !open.has(tap.page)).map((tap) => ({ ...tap, page }));
  taps.forEach(store);
  return taps.sort((a, b) => a.at - b.at);
}

/** @param {() => void} react Is called when another page of this player's closes. */
export function whenAPageCloses(react) {
  // If that page is only reloading, its own tab gets the first chance.
  channel.addEventListener("message", ({ data }) => data.closed && setTimeout(react, 5 * rollCallTakes));
}

channel.addEventListener("message", ({ data }) => data.rollCall && channel.postMessage({ here: page }));
addEventListener("pagehide", () => channel.postMessage({ closed: true }));
