// Gets each tap played exactly once, in order. Taps go one at a time, each with a key of its own, and one whose answer does not
// come is sent again with that key until it does. A tap that has to wait is listed, and its answer is shown beside it.
import { draw } from "./outbox-list.js";
import { refusal, send } from "./send.js";
import { forget, isLeftOver, isStored, isTaken, newTap, store, takeOver, whenAPageCloses } from "./taps.js";

/** @typedef {import("./send.js").Command} Command */
/** @typedef {import("./send.js").Outcome} Outcome */

/**
 * @typedef {object} Row
 * @property {import("./taps.js").Tap} tap
 * @property {"queued" | "sending" | "held" | "done" | "refused"} state A held tap waits for its maker to send or discard it.
 * @property {string} [html] Its answer.
 * @property {boolean} [listed]
 * @property {boolean} [unattended] No form is waiting for its answer, so only the list can show that.
 * @property {boolean} [confirmed] Its maker wants it sent, though the game has moved on.
 * @property {boolean} [preview] It changes nothing, and is not worth keeping.
 */

const pauses = [0, 200, 500, 1000, 2000];
const listAfter = 1000, showDoneFor = 10_000;
/** @type {Outcome} This page will not send the tap, or not yet. */
const withheld = { kind: "withheld", html: "" };
/** @type {Row[]} */
let rows = [];
/** @type {import("./outbox-list.js").Trouble} */
let trouble = {};
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let stamp = drawnStamp(), clearing = 0, hurry = () => {};

function drawnStamp() {
  return document.getElementById("topbar")?.dataset.stamp ?? "";
}

/** @param {Row} row */
const isWaiting = (row) => row.state === "queued" || row.state === "sending";

/** @param {Row} row */
const isAtRisk = (row) => (isWaiting(row) || row.state === "held") && !row.preview && !isStored(row.tap);

function redraw() {
  const waiting = rows.filter(isWaiting);
  if (waiting.some((row) => row.listed)) for (const row of waiting) row.listed = true;
  draw(rows.filter((row) => row.listed), { ...trouble, unsaved: rows.some(isAtRisk) }, { remove, sendHeld });
  clearTimeout(clearing);
  const done = rows.filter((row) => row.state === "done");
  if (waiting.length === 0 && done.length > 0) clearing = setTimeout(() => remove(done), showDoneFor);
}

/** @param {Row[]} unwanted */
function remove(unwanted) {
  for (const row of unwanted) forget(row.tap);
  rows = rows.filter((row) => !unwanted.includes(row));
  redraw();
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(reportError);
  return result;
}

/**
 * A left-over tap is played only if the game is as it was. One behind a held tap is held too, unless it was played already.
 * @param {Row} row
 */
function conditionOf(row) {
  if (row.confirmed || !isLeftOver(row.tap)) return undefined;
  return rows.some((other) => other.state === "held") ? "never" : row.tap.stamp;
}

/**
 * The changes that a page's own taps make do not count as the game moving on.
 * @param {Outcome} outcome
 */
function followStamp({ before, after }) {
  if (!after) return;
  if (stamp === before) stamp = after;
  for (const { tap } of rows.filter((row) => isWaiting(row) && row.tap.stamp === before)) {
    tap.stamp = after;
    if (isStored(tap)) store(tap);
  }
}

/**
 * @param {Row} row
 * @returns {Promise<Outcome>}
 */
async function sendUntilAnswered(row) {
  const { tap } = row;
  /** @param {typeof trouble} news */
  const report = (news) => {
    [trouble, row.listed] = [news, true];
    redraw();
  };
  if (!tap.command) return refusal("This was not sent, because the page was closed too soon. Press it again if you still want it.");
  for (let tries = 0; !isTaken(tap); tries++) {
    const { outcome, obstacle } = await send({ ...tap.command, only_at: conditionOf(row) }, tap.key, (share) => report({ share }));
    if (outcome) return outcome;
    report({ unanswered: true, obstacle });
    await new Promise((resolve) => setTimeout((hurry = () => resolve(null)), pauses[Math.min(tries, pauses.length - 1)]));
  }
  return withheld;
}

/**
 * @param {Row} row
 * @returns {Promise<Outcome & {listed?: boolean}>}
 */
async function deliver(row) {
  if (!rows.includes(row)) return withheld;
  row.state = "sending";
  redraw();
  const slow = setTimeout(() => {
    row.listed = true;
    redraw();
  }, listAfter);
  const outcome = await sendUntilAnswered(row);
  clearTimeout(slow);
  trouble = {};
  if (outcome.kind === "moved") {
    Object.assign(row, { state: "held", listed: true, unattended: true });
    redraw();
    return withheld;
  }
  // The next answer would otherwise replace this refusal before anyone had read it.
  if (outcome.kind === "refused" && rows.some((other) => other.state === "queued")) row.listed = true;
  // A form shows any other kind of answer in a dialog.
  const stays = row.listed && outcome !== withheld && (row.unattended || outcome.kind === "done" || outcome.kind === "refused");
  row.state = outcome.kind === "refused" || outcome.kind === "anyway" ? "refused" : "done";
  row.html = outcome.html;
  followStamp(outcome);
  if (stays && row.state === "refused") store(Object.assign(row.tap, { refused: outcome.html, command: undefined }));
  else forget(row.tap);
  remove(stays ? [] : [row]);
  return { ...outcome, listed: stays };
}

function sendHeld() {
  for (const row of rows.filter(({ state }) => state === "held")) {
    Object.assign(row, { state: "queued", confirmed: true });
    inTurn(() => deliver(row));
  }
  redraw();
}

/**
 * Sends a command after all earlier ones, and gives the server's answer.
 * @param {Command | (() => Promise<Command>)} command A function is asked for the command when its turn comes.
 * @param {string} label What the list calls it.
 */
export function post(command, label) {
  const tap = newTap(label, stamp);
  if (typeof command !== "function") tap.command = command;
  /** @type {Row} */
  const row = { tap, state: "queued", preview: tap.command?.words?.includes("--dry-run") };
  rows.push(row);
  if (!row.preview) store(tap);
  redraw();
  return inTurn(async () => {
    if (typeof command === "function" && rows.includes(row)) store(Object.assign(tap, { command: await command() }));
    return deliver(row);
  });
}

// This takes one turn for all of them, so that they go before any newer tap.
function sendLeftOvers() {
  if (document.hidden) return;
  inTurn(async () => {
    const taps = await takeOver(), keys = taps.map((tap) => tap.key);
    /** @type {Row[]} */
    const found = taps.map((tap) => ({
      tap, state: tap.refused ? "refused" : "queued", html: tap.refused, listed: true, unattended: true,
    }));
    rows = [...rows.filter((row) => !keys.includes(row.tap.key)), ...found].sort((a, b) => a.tap.at - b.tap.at);
    redraw();
    for (const row of found.filter(isWaiting)) await deliver(row);
  });
}

document.body.addEventListener("recoup:drawn", (event) => {
  if (/** @type {CustomEvent} */ (event).detail === "topbar") stamp = drawnStamp();
});
// Taps that could not be stored end with the page, so it does not leave by itself, and asks before it is closed.
for (const type of ["recoup:leaving", "beforeunload"]) {
  addEventListener(type, (event) => rows.some((row) => row.listed && isAtRisk(row)) && event.preventDefault());
}
addEventListener("online", () => hurry());
document.addEventListener("visibilitychange", sendLeftOvers);
whenAPageCloses(sendLeftOvers);
sendLeftOvers();
