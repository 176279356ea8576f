// Keeps the page connected to the table, and says when it is not. It listens to a stream if it can, and polls if it cannot.
import { find } from "./find.js";
import { addressOf, reload } from "./link.js";
import { withPatience } from "./patience.js";
import { crowdedOut, giveUpTurn, takeTurn, whenCrowdingChanges } from "./windows.js";

const { base, feed, campaign } = document.body.dataset;
const offline = find(document, "#offline", HTMLElement);
// A little over two of the server's heartbeats.
const silence = 35_000;
const answerWithin = 5000;
// A stream starts with the whole feed. If the end of that takes so long to come, a proxy is holding the stream back.
const heldBackAfter = 3000;
// Each poll has the server look at the whole table, so a page pauses between them. One that is crowded out may not keep a
// connection waiting for the next change, so it asks and is answered at once.
const pause = { heldBack: 250, crowdedOut: 1000 };

/** @type {(event: string) => void} */
let show;
/** @type {EventSource | undefined} */
let source;
let watchdog = 0, probe = 0, heldBack = false;
/** @type {{digest: string, events: Set<string>} | undefined} What the last poll brought, if the page still shows just that. */
let polled;

/**
 * @param {() => void} action
 * @param {number} milliseconds
 */
function next(action, milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(action, milliseconds);
}

function heard() {
  offline.hidden = true;
  document.body.dataset.live = "on";
  next(lost, silence);
}

function close() {
  source?.close();
  clearTimeout(watchdog);
  clearTimeout(probe);
}

function hangUp() {
  close();
  polled = undefined;
  document.body.dataset.live = "off";
}

function lost() {
  hangUp();
  // It may have been a failing network that looked like a proxy.
  heldBack = false;
  offline.hidden = false;
  next(retry, 1500);
}

/**
 * The outbox objects if it has taps that would be lost.
 * @param {() => void} go
 */
function leaveBy(go) {
  if (!dispatchEvent(new Event("recoup:leaving", { cancelable: true }))) return lost();
  hangUp();
  go();
}

// An EventSource does not say why it failed, and a link that has ended must not pass for a lost network.
async function retry() {
  const answer = await fetch(`${base}/live`, { method: "HEAD", signal: withPatience(answerWithin).signal }).catch(() => null);
  if (!answer) lost();
  else if (answer.status === 401 || answer.status === 403) leaveBy(reload);
  else connect();
}

/** @param {string} query */
function open(query) {
  source = new EventSource(`${base}/live?feed=${feed}&campaign=${campaign}${query}`);
  source.onopen = heard;
  source.onerror = lost;
  const afresh = () => location.replace(addressOf(location.pathname === "/start" ? "/" : location.pathname));
  source.addEventListener("reload", () => leaveBy(afresh));
  return source;
}

function stream() {
  polled = undefined;
  next(lost, answerWithin);
  probe = setTimeout(() => {
    heldBack = true;
    connect();
  }, heldBackAfter);
  const events = open("");
  events.onmessage = ({ data }) => {
    heard();
    show(data);
  };
  events.addEventListener("beat", heard);
  events.addEventListener("done", () => clearTimeout(probe));
}

function poll() {
  const known = polled, brought = new Set(), seen = crowdedOut() ? undefined : known?.digest;
  next(lost, seen ? silence : answerWithin);
  const events = open(`&once=true&seen=${seen ?? ""}`);
  const again = () => {
    close();
    next(connect, crowdedOut() ? pause.crowdedOut : pause.heldBack);
  };
  events.onmessage = ({ data }) => {
    heard();
    polled = undefined;
    brought.add(data);
    if (!known?.events.has(data)) show(data);
  };
  events.addEventListener("beat", again);
  events.addEventListener("done", ({ lastEventId }) => {
    polled = { digest: lastEventId, events: brought };
    again();
  });
}

function connect() {
  if (document.hidden) return hangUp();
  close();
  if (heldBack || crowdedOut()) poll();
  else stream();
}

function leave() {
  giveUpTurn();
  hangUp();
}

// A page that nobody is looking at gives its connection up.
function arrive() {
  if (document.hidden) return leave();
  takeTurn();
  // A phone that wakes must learn soon whether it still has a network, and a poll for the whole feed is answered at once.
  polled = undefined;
  connect();
}

/**
 * Starts listening, for as long as the page is open.
 * @param {(event: string) => void} each is given each part of the feed that changes.
 */
export function listen(each) {
  show = each;
  whenCrowdingChanges(connect);
  document.addEventListener("visibilitychange", arrive);
  addEventListener("focus", () => crowdedOut() && arrive());
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pagehide", leave);
  addEventListener("pageshow", (event) => event.persisted && arrive());
  arrive();
}
