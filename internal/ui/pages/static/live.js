// Keeps the page in step with the campaign. Each event is an element to morph, which leaves focus and typing alone.
// The body gets recoup:changed after each change.
import { addressOf, reload } from "./link.js";
import { withPatience } from "./patience.js";
import { crowdedOut, giveUpTurn, takeTurn, whenCrowdingChanges } from "./windows.js";

const { base, feed, campaign } = document.body.dataset;
const offline = document.getElementById("offline");
// A little over two of the server's heartbeats.
const silence = 35_000;
// A window that has no stream of its own asks this often.
const glanceEvery = 1000;
let glanced = new Set();
let source, watchdog, pending, firstTopBar = document.getElementById("topbar")?.cloneNode(true);

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

export function morph(target, html, swap = "outerMorph") {
  return htmx.swap({ target, text: html, swap, sourceElement: target });
}

export async function follow() {
  document.body.dispatchEvent(new Event("recoup:changed"));
  const followers = document.querySelectorAll("[data-follow]");
  if (followers.length === 0) return;
  pending?.abort();
  pending = new AbortController();
  try {
    const page = parse(await (await fetch(location.href, { signal: pending.signal })).text());
    for (const old of followers) {
      const fresh = page.getElementById(old.id);
      // A dialog waits while it is in use.
      if (fresh && !old.matches("dialog[open], dialog:has([data-typed])")) morph(old, fresh.outerHTML);
    }
  } catch {
    // A newer change took over, or the stream is about to say that we are offline.
  }
}

// A list's members come as events of their own, into the places made for them here.
function arrange({ list, members }) {
  const holder = document.getElementById(list);
  const wanted = new Set(members);
  for (const child of [...holder.children]) if (!wanted.has(child.id)) child.remove();
  let next = holder.firstElementChild;
  for (const id of members) {
    const member = document.getElementById(id) ?? Object.assign(document.createElement("article"), { id });
    // Moving an element takes the focus from it, so the others move round the one that has it.
    if (member === next || member.contains(document.activeElement)) next = member.nextElementSibling;
    else holder.insertBefore(member, next);
  }
}

async function show(html) {
  if (html.startsWith("{")) return arrange(JSON.parse(html));
  const [, id] = /\sid="([^"]*)"/.exec(html), old = document.getElementById(id);
  if (!old) return;
  // The stream opens with what the page was made from, unless something happened in between.
  const stale = id === "topbar" && (!firstTopBar || squeezed(firstTopBar) !== squeezed(parse(html).firstElementChild));
  if (id === "topbar") firstTopBar = null;
  await morph(old, html);
  document.body.dispatchEvent(new CustomEvent("recoup:drawn", { detail: id }));
  if (stale) follow();
}

const squeezed = (element) => element?.outerHTML.replace(/\s+/g, "");

function heard() {
  offline.hidden = true;
  document.body.dataset.live = "on";
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, silence);
}

function hangUp() {
  source?.close();
  clearTimeout(watchdog);
  document.body.dataset.live = "off";
}

function lost() {
  hangUp();
  offline.hidden = false;
  watchdog = setTimeout(retry, 1500);
}

// The outbox objects if it has taps that would be lost.
function leaveBy(go) {
  if (!dispatchEvent(new Event("recoup:leaving", { cancelable: true }))) return lost();
  hangUp();
  go();
}

// An EventSource does not say why it failed, and a link that has ended must not pass for a lost network.
async function retry() {
  const answer = await fetch(`${base}/live`, { method: "HEAD", signal: withPatience(5000).signal }).catch(() => null);
  if (!answer) lost();
  else if (answer.status === 401 || answer.status === 403) leaveBy(reload);
  else connect();
}

function connect() {
  if (document.hidden) return hangUp();
  source?.close();
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, 5000);
  const once = crowdedOut(), events = new Set(), known = glanced;
  glanced = new Set();
  source = new EventSource(`${base}/live?feed=${feed}&campaign=${campaign}&once=${once}`);
  source.onopen = heard;
  source.onerror = lost;
  source.onmessage = ({ data }) => {
    heard();
    if (once) events.add(data);
    if (!(once && known.has(data))) show(data);
  };
  source.addEventListener("beat", heard);
  source.addEventListener("done", () => {
    source.close();
    clearTimeout(watchdog);
    glanced = events;
    watchdog = setTimeout(connect, glanceEvery);
  });
  const afresh = () => location.replace(addressOf(location.pathname === "/start" ? "/" : location.pathname));
  source.addEventListener("reload", () => leaveBy(afresh));
}

function leave() {
  giveUpTurn();
  hangUp();
}

// A page that nobody is looking at gives its connection up.
function arrive() {
  if (document.hidden) return leave();
  takeTurn();
  connect();
}

whenCrowdingChanges(connect);
document.addEventListener("visibilitychange", arrive);
addEventListener("focus", () => crowdedOut() && arrive());
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", leave);
addEventListener("pageshow", (event) => event.persisted && arrive());
arrive();
