// Gets each command played exactly once. Commands go one at a time, each with a key of its own, and one whose
// answer does not come is sent again with that key until it does, also after a reload. Meanwhile the page says so.
import "./campaign.js";

const { base, campaign } = document.body.dataset;
const banner = document.getElementById("doubt");
// The server says something every second while it works, so a longer silence is a connection that hangs.
const silence = 3000;
const pauses = [0, 200, 500, 1000, 2000];
const store = `outbox${base}`;
const waiting = [];
let last = Promise.resolve(), hurry;

export const inDoubt = () => banner.dataset.state === "doubt";

function say(state, text) {
  Object.assign(banner, { hidden: !text, textContent: text ?? "" }).dataset.state = state;
}

export async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function attempt({ body, key }) {
  const giveUp = new AbortController();
  // A file must first get there, which takes about a second for each 100 KB on poor Wi-Fi.
  let timer = setTimeout(() => giveUp.abort(), silence + body.length / 100);
  try {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
    for await (const line of linesOf(await fetch(`${base}/do`, { method: "POST", headers, body, signal: giveUp.signal }))) {
      if (line.kind || line.error) return line;
      say("working", `Working: ${Math.round(100 * (line.share ?? 0))}% done.`);
      clearTimeout(timer);
      timer = setTimeout(() => giveUp.abort(), silence);
    }
  } catch {
    // Whatever went wrong, it is not known whether the command was played.
  } finally {
    clearTimeout(timer);
  }
}

function remember() {
  try {
    sessionStorage.setItem(store, JSON.stringify({ campaign, waiting: waiting.filter(({ body }) => body && body.length < 100_000) }));
  } catch {
    // With no room to keep them, they are still sent for as long as the page is open.
  }
}

async function deliver(parcel) {
  const slow = setTimeout(() => banner.hidden && say("working", "Sending…"), 1000);
  for (let tries = 0; ; tries++) {
    const answer = await attempt(parcel);
    if (answer) {
      // The page is about to give way to one that says its link has ended, and shut.js passes this on.
      if (answer.error?.code === "unauthorized") sessionStorage.setItem("unplayed", "yes");
      clearTimeout(slow);
      waiting.splice(waiting.indexOf(parcel), 1);
      remember();
      say("");
      return answer;
    }
    const more = waiting.length > 1 ? `, and ${waiting.length - 1} more will follow it` : "";
    say("doubt", `It is not known yet whether that went through. Recoup is finding out: it will count once${more}.`);
    await new Promise((resolve) => setTimeout((hurry = resolve), pauses[Math.min(tries, pauses.length - 1)]));
  }
}

// post gives the server's answer. A command may be a function, which is asked for it when its turn comes.
export function post(command) {
  const parcel = { key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  if (typeof command !== "function") parcel.body = JSON.stringify(command);
  waiting.push(parcel);
  remember();
  return (last = last.then(async () => {
    parcel.body ??= JSON.stringify(await command());
    remember();
    return deliver(parcel);
  }));
}

// leftOver sends what an earlier page in this tab was still waiting on, and gives the answers to come.
export function leftOver() {
  const kept = JSON.parse(sessionStorage.getItem(store));
  if (kept?.campaign !== campaign) return [];
  waiting.push(...kept.waiting);
  return kept.waiting.map((parcel) => (last = last.then(() => deliver(parcel))));
}

addEventListener("online", () => hurry?.());
